#include "screen.glsl"
#include "tone_map.glsl"

uniform sampler2D u_radiance;
out vec4 o_color;

void draw_pixel() {
    o_color = display_color(texelFetch(u_radiance, ivec2(gl_FragCoord.xy), 0).rgb);
}
