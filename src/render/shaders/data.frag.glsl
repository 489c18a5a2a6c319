// One kind of data for each pixel: as NUMBERS, or as colours that stand for them.
#include "land.glsl"
#include "screen.glsl"
#include "shadow.glsl"

uniform vec3 u_to_sun;
uniform vec2 u_height_range;

out vec4 o_data;

#if LAYERS_PASS && LANDSCAPE
uniform vec4 u_bands[LAYERS + 1];  // Where each layer's weight goes, and then water's.

vec4 layers_of(Surface s) {
    vec2 place = s.position.xy;
    float blur = metres_per_pixel(s.depth);
    Land land = land_at(place, blur);
    add_noise(land, place, blur);
    float weights[LAYERS];
    weigh_layers(land, place, weights);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < LAYERS; ++i) {
        sum += weights[i] * u_bands[i];
    }
    return land.is_wet ? u_bands[LAYERS] : sum;
}
#else
vec4 layers_of(Surface s) {
    float street = street_weight(s.position.xy);
    return vec4(1.0 - street, street, 0.0, 0.0);
}
#endif

float elevation_of(Surface s) {
#if RELIEF
    // The ground's own, not that of the triangles that stand in for it.
    bool is_ground = !s.is_building && !s.is_plant;
    return curvature_drop(s.position.xy) + (is_ground ? ground_z(s.position.xy) : s.position.z);
#else
    return s.is_building || s.is_plant ? s.position.z : 0.0;
#endif
}

vec3 data_of(Surface s) {
#if SHADOW_PASS
    // The ground's normal has the bumps of its texture, and the terrain's shade knows which slopes face away.
    bool lit = u_to_sun.z > 0.0 && (s.is_sky || (!s.is_building || dot(s.normal, u_to_sun) > 0.0) && sunlit(s) >= 0.5);
    return vec3(lit ? 1.0 : 0.0);
#elif HEIGHT_PASS && NUMBERS
    return vec3(s.is_sky ? uintBitsToFloat(0x7FC00000u) : elevation_of(s));
#elif HEIGHT_PASS
    return vec3(s.is_sky ? 0.0 : (elevation_of(s) - u_height_range.x) / u_height_range.y);
#elif NORMAL_PASS && NUMBERS
    return s.is_sky ? vec3(0.0) : s.normal;
#elif NORMAL_PASS
    return s.is_sky ? vec3(0.0) : 0.5 + 0.5 * s.normal;
#elif NUMBERS
    return vec3(s.is_building ? float(s.bits.w & LOW_24) : -1.0);
#else
    // An odd factor, so that no two buildings share a colour and none is black.
    uint code = s.is_building ? ((s.bits.w & LOW_24) + 1u) * 0x9E3779u : 0u;
    return vec3(uvec3(code >> 16, code >> 8, code) & 255u) / 255.0;
#endif
}

void draw_pixel() {
    Surface s = surface_at(gl_FragCoord.xy);
#if LAYERS_PASS
    o_data = s.is_building || s.is_sky ? vec4(0.0) : layers_of(s);
#else
    o_data = vec4(data_of(s), 1.0);
#endif
}
