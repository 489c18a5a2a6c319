// This shader projects a vertex of a building, and chooses its face's material and the layout of its windows.
#include "hash.glsl"
#include "packing.glsl"
#include "tile.glsl"

layout(location = 1) in uvec2 a_packed;  // BuildingVertex::normal_rise and index_tint.
layout(location = 2) in uvec4 a_face;    // The kind and size of the face: see FaceCode.

// This table has one texel for each building:
//   x  the wall colour, then the three flags below, then the WallMaterial
//   y  the roof colour, then the number of storeys
//   z  the colour of its own glow
//   w  its height and the whole building's, as half floats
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

out vec2 v_depth_rise;     // The depth, and the height as a fraction of the whole building's.
flat out uvec3 v_surface;  // Words y, z and w of the G-buffer, without the top byte of w.

// These flags are in word x of u_buildings.
const uint HAS_WALL_COLOR = 0x1000000u;
const uint HAS_ROOF_COLOR = 0x2000000u;
const uint IS_STYLED = 0x4000000u;

// FaceCode gives a wall's lengths in 1/32 m.
const float FACE_STEPS_PER_METRE = 32.0;

// A roof whose normal has a smaller z is pitched: it slopes by more than 14 degrees.
const float FLAT_ROOF_NORMAL_Z = 0.97;

// A face whose normal has a smaller z glows as a wall does.
const float UPRIGHT_NORMAL_Z = 0.3;

#if MEAN_WINDOWS
vec3 v_position;
vec4 v_across;
vec4 v_extent;
#elif WINDOWS || IMAGE
out vec3 v_position;
// The dot product of xyz with (x, y, 1) is the position along the wall, and w scales z to the position up it.
flat out vec4 v_across;
// This holds the offset that goes with v_across.w, the numbers of bays and rows, and a random number. For an
// image, y is instead 1 on the faces that show it.
flat out vec4 v_extent;
#endif
#if WINDOWS || MEAN_WINDOWS
#include "window_layout.glsl"
#endif
#if GLOW
uniform vec4 u_band;
uniform vec3 u_glow;
// This holds the factor from the rise to the glow's height, and the weights of the two glows and of the band.
flat out vec3 v_glow_shares;
flat out uint v_own_glow;
#endif

// Returns a factor for a colour, from two random numbers. Most buildings stay near the chosen colour; a few
// go toward brick, and a few toward slate.
vec3 tint(float hue, float shade) {
    float warm = smoothstep(0.55, 1.0, hue);
    float cool = 1.0 - smoothstep(0.0, 0.3, hue);
    vec3 cast_color = vec3(1.0) - warm * warm * vec3(0.08, 0.36, 0.52) - cool * vec3(0.30, 0.18, 0.0);
    return mix(vec3(1.0), cast_color * (1.08 - 0.3 * shade * shade), u_variation);
}

void main() {
#if TABLE
    uvec4 own = texelFetch(
        u_buildings, ivec2(a_packed.y & TABLE_COLUMN_MASK, (a_packed.y & LOW_24) >> TABLE_ROW_SHIFT), 0);
#else
    uvec4 own = uvec4(0u);
#endif
    vec4 dice = hash((a_packed.y >> 24) + 256u * uint(u_seed));
    vec3 normal = unpack_normal(a_packed.x);
    vec2 tops = unpackHalf2x16(own.w);
    bool is_wall = a_face.y != 0u;
    bool is_styled = (own.x & IS_STYLED) != 0u;

    vec3 roof = abs(normal.z) < FLAT_ROOF_NORMAL_Z ? u_slope_color * tint(0.15 + 0.7 * dice.z, dice.w)
                                                   : u_roof_color * tint(mix(dice.x, dice.z, 0.25), dice.w);
    vec3 albedo = is_wall ? u_wall_color * tint(dice.x, dice.y) : roof;
    float roughness = u_roughness;
#if SHELLS
    if (!is_wall && a_face.x != 0u && u_own_colors != 0) {
        // A painted face carries its own sRGB colour and its roughness.
        vec3 paint = vec3(a_face.z, a_face.w >> 8, a_face.w & 255u) / 255.0;
        albedo = mix(paint / 12.92, pow((paint + 0.055) / 1.055, vec3(2.4)), step(0.04045, paint));
        roughness = float(a_face.x - 1u) / 255.0;
    }
#endif
    bool has_own =
        (own.x & (is_wall ? HAS_WALL_COLOR : HAS_ROOF_COLOR)) != 0u && (is_styled || u_own_colors != 0);
    albedo =
        has_own ? unpack_albedo(is_wall ? own.x : own.y) * (is_styled ? u_styled_gain : vec3(1.0)) : albedo;

#if WINDOWS || MEAN_WINDOWS || IMAGE
    vec4 face = vec4(a_face) / FACE_STEPS_PER_METRE;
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
    bool is_upright = abs(normal.z) < UPRIGHT_NORMAL_Z;
    v_glow_shares = vec3(u_glow.x > 0.0 ? tops.y * u_glow.x : 1.0, is_upright ? 1.0 : u_glow.y,
                         float(is_upright && tops.y > u_band.w));
    v_own_glow = own.z;
#endif
    v_surface = uvec3(a_packed.x & LOW_24 | pack_top_byte(metalness),
                      pack_albedo(albedo) | pack_top_byte(roughness), a_packed.y & LOW_24);
    v_depth_rise = vec2(dot(u_depth_from_tile, vec4(a_position, 1.0)), unpack_top_byte(a_packed.x));
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
