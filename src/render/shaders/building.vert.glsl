#include "hash.glsl"
#include "packing.glsl"
#include "tile.glsl"

layout(location = 1) in uvec2 a_packed;  // normal_rise, index_tint

uniform vec3 u_wall_color;
uniform vec3 u_roof_color;
uniform float u_variation;
uniform float u_roughness;
uniform float u_metalness;
uniform int u_seed;

out vec2 v_depth_rise;
flat out uvec3 v_surface;

// Most buildings stay near the chosen colour; a few go toward brick, and a few toward slate.
vec3 tint(float hue, float shade) {
    float warm = smoothstep(0.55, 1.0, hue);
    float cool = 1.0 - smoothstep(0.0, 0.3, hue);
    vec3 cast_color = vec3(1.0) - warm * warm * vec3(0.08, 0.36, 0.52) - cool * vec3(0.30, 0.18, 0.0);
    return mix(vec3(1.0), cast_color * (1.08 - 0.3 * shade * shade), u_variation);
}

void main() {
    vec4 dice = hash((a_packed.y >> 24) + 256u * uint(u_seed));
    bool is_roof = unpack_normal(a_packed.x).z > 0.5;
    vec3 albedo = is_roof ? u_roof_color * tint(mix(dice.x, dice.z, 0.25), dice.w) : u_wall_color * tint(dice.x, dice.y);
    v_surface = uvec3(a_packed.x & LOW_24 | pack_top_byte(u_metalness), pack_albedo(albedo) | pack_top_byte(u_roughness), a_packed.y & LOW_24);
    v_depth_rise = vec2(dot(u_depth_from_tile, vec4(a_position, 1.0)), unpack_top_byte(a_packed.x));
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
