// This shader copies a texture to the target, pixel for pixel.

uniform sampler2D u_source;
out vec4 o_color;

void draw_pixel() {
    o_color = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0);
}

#include "screen.glsl"
