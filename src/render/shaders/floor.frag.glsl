// This shader writes the sides of the cut base, and the floor around it, to the G-buffer: see Base.
#include "model_base.glsl"
#include "packing.glsl"
#include "view.glsl"

uniform vec4 u_base_light;  // The direction to the sun, and the depth of the base.

out uvec4 o_surface;

const vec3 FLOOR_ALBEDO = vec3(0.34, 0.345, 0.35);
const vec3 CUT_ALBEDO = vec3(0.055, 0.058, 0.064);

// Returns the G-buffer's texel for a ray that misses the top of the base.
uvec4 base_or_floor(vec3 origin, vec3 direction) {
    float thickness = u_base_light.w;
    float enters = 0.0;
    float leaves = 1e9;
    vec2 out_of_side = vec2(0.0);
    for (int i = 0; i < BASE_SIDES; ++i) {
        float closing = dot(direction.xy, u_base[i].xy) + 1e-9;
        float depth = (u_base[i].z - dot(origin.xy, u_base[i].xy)) / closing;
        out_of_side = closing < 0.0 && depth > enters ? u_base[i].xy : out_of_side;
        enters = closing < 0.0 ? max(enters, depth) : enters;
        leaves = closing > 0.0 ? min(leaves, depth) : leaves;
    }
    float to_floor = (origin.z + thickness) / -direction.z;
    bool is_side = enters < min(leaves, to_floor) && origin.z + direction.z * enters <= 0.0;

    // The shadow maps do not hold the base, so its shade is worked into the floor's colour.
    vec2 place = origin.xy + direction.xy * to_floor;
    vec2 to_sun = u_base_light.xy * (thickness / max(u_base_light.z, 0.2));
    float shaded =
        step(0.0, u_base_light.z) * smoothstep(0.1, -0.1, outside_base(place + to_sun) / thickness);
    float open = 1.0 - 0.5 * exp(-max(outside_base(place), 0.0) / thickness);
    vec3 albedo = is_side ? CUT_ALBEDO : FLOOR_ALBEDO * open * mix(vec3(1.0), vec3(0.42, 0.47, 0.56), shaded);
    return uvec4(floatBitsToUint(is_side ? enters : to_floor),
                 is_side ? pack_normal(vec3(out_of_side, 0.0)) : PACKED_UP,
                 pack_albedo(albedo) | pack_top_byte(1.0), GROUND | pack_top_byte(1.0));
}

void draw_pixel() {
    vec3 origin = ray_origin(gl_FragCoord.xy);
    vec3 direction = ray_direction(gl_FragCoord.xy);
    if (depth_of_level_ground(origin, direction) == 0.0) {
        discard;
    }
    o_surface = base_or_floor(origin, direction);
}

#include "screen.glsl"
