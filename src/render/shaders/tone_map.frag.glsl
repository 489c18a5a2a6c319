// This shader tone-maps a picture of linear light with premultiplied alpha into sRGB with straight alpha,
// or with WITH_LUMA into what fxaa.frag.glsl reads.
#include "tone_map.glsl"

uniform sampler2D u_radiance;
out vec4 o_color;

void draw_pixel() {
    vec4 light = texelFetch(u_radiance, ivec2(gl_FragCoord.xy), 0);
    o_color = display_color(light.rgb / max(light.a, 1e-4));
    o_color.a = WITH_LUMA != 0 ? o_color.a : light.a;
}

#include "screen.glsl"
