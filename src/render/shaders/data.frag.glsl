// One kind of data for each pixel: as NUMBERS, or as colours that stand for them.
#include "screen.glsl"
#include "shadow.glsl"

uniform vec3 u_to_sun;
uniform float u_top;

out vec4 o_data;

vec3 data_of(Surface s) {
#if SHADOW_PASS
    bool lit = u_to_sun.z > 0.0 && (s.is_sky || dot(s.normal, u_to_sun) > 0.0 && sunlit(s) >= 0.5);
    return vec3(lit ? 1.0 : 0.0);
#elif HEIGHT_PASS && NUMBERS
    return vec3(s.is_sky ? uintBitsToFloat(0x7FC00000u) : s.position.z);
#elif HEIGHT_PASS
    return vec3(s.is_sky ? 0.0 : s.position.z / u_top);
#elif NORMAL_PASS && NUMBERS
    return s.is_sky ? vec3(0.0) : s.normal;
#elif NORMAL_PASS
    return s.is_sky ? vec3(0.0) : 0.5 + 0.5 * s.normal;
#elif ID_PASS && NUMBERS
    return vec3(s.is_building ? float(s.bits.w & LOW_24) : -1.0);
#elif ID_PASS
    // An odd factor, so that no two buildings share a colour and none is black.
    uint code = s.is_building ? ((s.bits.w & LOW_24) + 1u) * 0x9E3779u : 0u;
    return vec3(uvec3(code >> 16, code >> 8, code) & 255u) / 255.0;
#else
    float street = street_weight(s.position.xy);
    return s.is_building || s.is_sky ? vec3(0.0) : vec3(1.0 - street, street, 0.0);
#endif
}

void draw_pixel() {
    o_data = vec4(data_of(surface_at(gl_FragCoord.xy)), 1.0);
}
