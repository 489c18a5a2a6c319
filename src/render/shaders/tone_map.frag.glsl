// This shader tone-maps a picture of linear light with premultiplied alpha into sRGB with straight alpha.
#include "tone_map.glsl"

uniform sampler2D u_radiance;
out vec4 o_color;

void draw_pixel() {
    vec4 light = texelFetch(u_radiance, ivec2(gl_FragCoord.xy), 0);
    o_color = vec4(display_color(light.rgb / max(light.a, 1e-4)).rgb, light.a);
}

#include "screen.glsl"
