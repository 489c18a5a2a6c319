// A tent filter, to halve a picture or to double it. The sky, whose alpha is 0, has no halo.
#include "screen.glsl"

uniform sampler2D u_light;
uniform vec4 u_texels;  // Of the target, and of the source.
uniform vec2 u_threshold_gain;

out vec4 o_light;

vec3 bright_part(float x, float y) {
    vec4 light = textureLod(u_light, gl_FragCoord.xy * u_texels.xy + vec2(x, y) * u_texels.zw, 0.0);
    float peak = max(light.r, max(light.g, light.b));
    // A glint would flash as it passed between the sketch's pixels.
    return light.rgb * (light.a * min(peak, 4.0) / (peak + u_threshold_gain.x + 1e-9) * min(peak / (u_threshold_gain.x + 1e-9), 1.0));
}

void draw_pixel() {
    vec3 sum = bright_part(-0.8, -0.8) + bright_part(0.8, -0.8) + bright_part(-0.8, 0.8) + bright_part(0.8, 0.8);
    o_light = vec4(0.25 * u_threshold_gain.y * sum, 1.0);
}
