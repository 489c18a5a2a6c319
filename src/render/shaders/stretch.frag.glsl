// This shader stretches a small picture of smooth colours over the target: see OpenGround.
#include "view.glsl"

uniform sampler2D u_source;
HOT vec4 u_texel;  // The size of a pixel of the target (xy) and of u_source (zw), from 0 to 1.
out vec4 o_color;

void draw_pixel() {
    // Picking between neighbours at random is cheaper than filtering, and keeps the dither fine.
    vec2 offset = fract(pixel_noise() * vec2(1.0, 13.0)) - 0.5;
    o_color = vec4(textureLod(u_source, gl_FragCoord.xy * u_texel.xy + offset * u_texel.zw, 0.0).rgb, 1.0);
}

#include "screen.glsl"
