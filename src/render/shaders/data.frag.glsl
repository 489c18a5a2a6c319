// This shader draws a data pass: shadow, height, normal, building index or ground layers. It writes the
// values themselves if NUMBERS is set, and otherwise colours that stand for them.
#include "land.glsl"
#include "shadow.glsl"

uniform vec3 u_to_sun;
uniform vec2 u_height_range;  // The lowest elevation and the range above it, in metres.

out vec4 o_data;

// These are the bits of a quiet NaN, which marks a pixel with no height.
const uint NAN_BITS = 0x7FC00000u;

#if LAYERS_PASS && LANDSCAPE
uniform vec4 u_bands[LAYERS + 1];  // The output channels for each layer's weight, and then for water.

// Returns the weights of the ground's layers, each in its own channel.
vec4 layers_of(Surface s) {
    vec2 place = surface_position.xy;
    float blur = metres_per_pixel(surface_depth);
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
    float street = street_weight(surface_position.xy);
    return vec4(1.0 - street, street, 0.0, 0.0);
}
#endif

// Returns a surface's elevation in metres, without the drop from the Earth's curvature.
float elevation_of(Surface s) {
#if RELIEF
    // The ground reports the terrain's own elevation, not that of the triangles that approximate it.
    bool is_ground = !s.is_building && !s.is_plant;
    vec2 place = surface_position.xy;
    return curvature_drop(place) + (is_ground ? ground_z(place) : surface_position.z);
#else
    return s.is_building || s.is_plant ? surface_position.z : 0.0;
#endif
}

// Returns the pixel's value in any pass but that of the layers.
vec3 data_of(Surface s) {
#if SHADOW_PASS
    // Only buildings are tested for facing the sun. The ground's normal has the bumps of its texture, and the
    // terrain's shade already knows which slopes face away.
    bool lit = u_to_sun.z > 0.0 &&
               (s.is_sky || (!s.is_building || dot(s.normal, u_to_sun) > 0.0) && sunlit(s) >= 0.5);
    return vec3(lit ? 1.0 : 0.0);
#elif HEIGHT_PASS && NUMBERS
    return vec3(s.is_sky ? uintBitsToFloat(NAN_BITS) : elevation_of(s));
#elif HEIGHT_PASS
    return vec3(s.is_sky ? 0.0 : (elevation_of(s) - u_height_range.x) / u_height_range.y);
#elif NORMAL_PASS && NUMBERS
    return s.is_sky ? vec3(0.0) : s.normal;
#elif NORMAL_PASS
    return s.is_sky ? vec3(0.0) : 0.5 + 0.5 * s.normal;
#elif NUMBERS
    return vec3(is_owned(s) ? float(surface_bits.w & LOW_24) : -1.0);
#else
    // The factor is odd, so that no two buildings share a colour and none is black.
    uint code = is_owned(s) ? ((surface_bits.w & LOW_24) + 1u) * 0x9E3779u : 0u;
    return vec3(uvec3(code >> 16, code >> 8, code) & 255u) / 255.0;
#endif
}

void draw_pixel() {
    Surface s = read_surface(gl_FragCoord.xy);
#if LAYERS_PASS
    o_data = s.is_building || s.is_sky ? vec4(0.0) : layers_of(s);
#else
    o_data = vec4(data_of(s), 1.0);
#endif
}

#include "screen.glsl"
