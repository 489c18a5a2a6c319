// This shader halves or doubles a picture with a tent filter, as one step of the bloom. The sky, whose alpha
// is 0, has no halo.

uniform sampler2D u_light;
uniform vec4 u_texels;          // The size of a texel of the target (xy) and of the source (zw).
uniform vec2 u_threshold_gain;  // The brightness below which light fades out, and a factor for the result.

out vec4 o_light;

// Brighter light is clamped, or a glint would flash as it passed between the prepass's pixels.
const float MAX_BLOOM_PEAK = 4.0;

// Returns the light that blooms at an offset from this pixel, given in texels of the source.
vec3 bright_part(float x, float y) {
    vec4 light = textureLod(u_light, gl_FragCoord.xy * u_texels.xy + vec2(x, y) * u_texels.zw, 0.0);
    float peak = max(light.r, max(light.g, light.b));
    return light.rgb * (light.a * min(peak, MAX_BLOOM_PEAK) / (peak + u_threshold_gain.x + 1e-9) *
                        min(peak / (u_threshold_gain.x + 1e-9), 1.0));
}

void draw_pixel() {
    vec3 sum =
        bright_part(-0.8, -0.8) + bright_part(0.8, -0.8) + bright_part(-0.8, 0.8) + bright_part(0.8, 0.8);
    o_light = vec4(0.25 * u_threshold_gain.y * sum, 1.0);
}

#include "screen.glsl"
