// This file maps linear light to sRGB. TONE_MAP is the value of the enum ToneMap.
#include "view.glsl"

// AgX's result has its saturation raised by this factor.
const float AGX_SATURATION = 1.12;

// Applies the sRGB transfer function of IEC 61966-2-1, after clamping to 0..1.
vec3 encode_srgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

#if TONE_MAP == 0
// Applies a form of Troy Sobotka's AgX: a sigmoid over log exposure, between slightly desaturated primaries,
// so that bright colours bleach toward white and keep their hue. The curve is steeper than the base look,
// which suits print.
vec3 to_display(vec3 linear) {
    const mat3 INSET = mat3(0.8425, 0.0423, 0.0424, 0.0784, 0.8785, 0.0784, 0.0792, 0.0792, 0.8791);
    const mat3 OUTSET = mat3(1.1969, -0.0529, -0.0530, -0.0980, 1.1519, -0.0980, -0.0990, -0.0990, 1.1511);
    const float MIDDLE = 0.56;
    vec3 x = 0.225 * log2(max(INSET * linear, 1e-6) / 0.26);
    vec3 room = mix(vec3(0.53), vec3(0.58), step(0.0, x));
    vec3 curved = MIDDLE + x * inversesqrt(1.0 + x * x / (room * room));
    vec3 color = OUTSET * clamp(curved, 0.0, 1.0);
    return clamp(mix(vec3(dot(color, REC709_LUMINANCE)), color, AGX_SATURATION), 0.0, 1.0);
}
#elif TONE_MAP == 1
// Applies the Khronos PBR Neutral tone map, by the equations of its specification.
vec3 to_display(vec3 linear) {
    const float F90 = 0.04;
    const float KNEE = 0.8 - F90;
    float least = min(linear.r, min(linear.g, linear.b));
    vec3 c = linear - (least <= 2.0 * F90 ? least - least * least / (4.0 * F90) : F90);
    float peak = max(KNEE, max(c.r, max(c.g, c.b)));
    float squeezed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return encode_srgb(mix(vec3(squeezed), c * (squeezed / peak), 1.0 / (0.15 * (peak - squeezed) + 1.0)));
}
#else
vec3 to_display(vec3 linear) {
    return encode_srgb(linear);
}
#endif

// Returns the tone-mapped colour, dithered so that skies show no bands, and then its luma, by which
// fxaa.frag.glsl finds edges.
vec4 display_color(vec3 linear) {
    vec3 color = to_display(linear);
    return vec4(color + (pixel_noise() - 0.5) / 255.0, dot(color, vec3(0.3, 0.59, 0.11)));
}
