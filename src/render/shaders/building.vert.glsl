#include "hash.glsl"
#include "packing.glsl"
#include "tile.glsl"

layout(location = 1) in uvec2 a_packed;  // normal_rise, index_tint
layout(location = 2) in uvec4 a_face;    // See FaceCode.

// A texel for each building:
//   x  wall colour, then flags: it has one, it has a roof colour, they are a style; then its WallMaterial
//   y  roof colour, then storeys
//   z  glow
//   w  its height and the whole building's, as halves
uniform usampler2D u_buildings;
uniform vec3 u_wall_color;
uniform vec3 u_roof_color;
uniform vec3 u_slope_color;
uniform vec3 u_styled_gain;
uniform float u_variation;
uniform float u_roughness;
uniform float u_metalness;
uniform int u_own_colors;
uniform int u_seed;

out vec2 v_depth_rise;
flat out uvec3 v_surface;

#if MEAN_WINDOWS
vec3 v_position;
vec4 v_across;
vec4 v_extent;
#elif WINDOWS || IMAGE
out vec3 v_position;
flat out vec4 v_across;  // Takes (x, y, 1) to the place along the wall; then the gain from z to the place up it.
flat out vec4 v_extent;  // The offset that goes with that gain, the bays and the rows, and a lot.
#endif
#if WINDOWS || MEAN_WINDOWS
#include "window_layout.glsl"
#endif
#if GLOW
uniform vec4 u_band;
uniform vec3 u_glow;
flat out vec3 v_glow_shares;  // From the rise to h, then the shares of the two glows and of the band.
flat out uint v_own_glow;
#endif

// Most buildings stay near the chosen colour; a few go toward brick, and a few toward slate.
vec3 tint(float hue, float shade) {
    float warm = smoothstep(0.55, 1.0, hue);
    float cool = 1.0 - smoothstep(0.0, 0.3, hue);
    vec3 cast_color = vec3(1.0) - warm * warm * vec3(0.08, 0.36, 0.52) - cool * vec3(0.30, 0.18, 0.0);
    return mix(vec3(1.0), cast_color * (1.08 - 0.3 * shade * shade), u_variation);
}

void main() {
#if TABLE
    uvec4 own = texelFetch(u_buildings, ivec2(a_packed.y & 2047u, (a_packed.y & LOW_24) >> 11), 0);
#else
    uvec4 own = uvec4(0u);
#endif
    vec4 dice = hash((a_packed.y >> 24) + 256u * uint(u_seed));
    vec3 normal = unpack_normal(a_packed.x);
    vec2 tops = unpackHalf2x16(own.w);
    bool is_wall = a_face.y != 0u;
    bool is_styled = (own.x & 0x4000000u) != 0u;

    vec3 roof = abs(normal.z) < 0.97 ? u_slope_color * tint(0.15 + 0.7 * dice.z, dice.w) : u_roof_color * tint(mix(dice.x, dice.z, 0.25), dice.w);
    vec3 albedo = is_wall ? u_wall_color * tint(dice.x, dice.y) : roof;
    float roughness = u_roughness;
#if SHELLS
    if (!is_wall && a_face.x != 0u && u_own_colors != 0) {
        vec3 paint = vec3(a_face.z, a_face.w >> 8, a_face.w & 255u) / 255.0;
        albedo = mix(paint / 12.92, pow((paint + 0.055) / 1.055, vec3(2.4)), step(0.04045, paint));
        roughness = float(a_face.x - 1u) / 255.0;
    }
#endif
    bool has_own = (own.x & (is_wall ? 0x1000000u : 0x2000000u)) != 0u && (is_styled || u_own_colors != 0);
    albedo = has_own ? unpack_albedo(is_wall ? own.x : own.y) * (is_styled ? u_styled_gain : vec3(1.0)) : albedo;

#if WINDOWS || MEAN_WINDOWS || IMAGE
    vec4 face = vec4(a_face) / 32.0;
    vec2 along = vec2(-normal.y, normal.x) * inversesqrt(dot(normal.xy, normal.xy) + 1e-9);
    v_position = a_position;
    v_across = vec4(along, face.z - dot(along, a_position.xy), 1.0);
    v_extent = vec4(face.w - a_position.z, float(is_wall && !is_styled), 0.0, 0.0);
#endif
#if WINDOWS || MEAN_WINDOWS
    lay_windows(face, own, tops, dice, has_own, is_styled, albedo);
#endif
    float metalness = u_metalness;
#if MEAN_WINDOWS
    add_mean_windows(face, albedo, roughness, metalness);
#endif
#if GLOW
    bool is_upright = abs(normal.z) < 0.3;
    v_glow_shares = vec3(u_glow.x > 0.0 ? tops.y * u_glow.x : 1.0, is_upright ? 1.0 : u_glow.y, float(is_upright && tops.y > u_band.w));
    v_own_glow = own.z;
#endif
    v_surface = uvec3(a_packed.x & LOW_24 | pack_top_byte(metalness), pack_albedo(albedo) | pack_top_byte(roughness), a_packed.y & LOW_24);
    v_depth_rise = vec2(dot(u_depth_from_tile, vec4(a_position, 1.0)), unpack_top_byte(a_packed.x));
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
