// This shader projects a vertex of a building, looks up its face's material, and lays out its windows.
#include "hash.glsl"
#include "packing.glsl"
#include "tile.glsl"

layout(location = 1) in uvec2 a_packed;  // BuildingVertex::normal_rise and index_tint.
layout(location = 2) in uvec4 a_face;    // The kind and size of the face: see FaceCode.
#if MODEL_PAINT
// A tile with no textures and no glass has neither attribute, and so reads (0, 0, 0, 1).
layout(location = 3) in vec2 a_uv;
// This holds the corner and the side of its texture in the atlas, and then its opacity.
layout(location = 4) in vec4 a_paint;
out vec2 v_uv;
flat out uint v_paint;  // See model_paint.glsl.
#endif

// MaterialTables fills these two tables, with a texel for each building or else for each tint. The first has:
//   x  the wall's albedo, then the two flags below and that of shutters
//   y  a flat roof's albedo, then the number of storeys
//   z  a pitched roof's albedo, then the building's Dress: see dress.glsl
//   w  the building's height and the whole building's, as half floats
uniform usampler2D u_colors;
// The second has:
//   x  the colour that the glass reflects, then the kind of window: see glazing.glsl
//   y  a window's width, sill and height as fractions of a bay and a storey, in 10 bits each
//   z  the width of a bay and the height of a storey, as 16-bit fractions of LONGEST_CELL_M
//   w  the colour of the building's own glow
uniform usampler2D u_details;
uniform vec3 u_styled_gain;
uniform float u_roughness;
uniform float u_metalness;

out vec2 v_depth_rise;     // The depth, and the height as a fraction of the whole building's.
flat out uvec3 v_surface;  // Words y, z and w of the G-buffer, without the top byte of w.

// These flags are in word x of u_colors.
const uint IS_STYLED = 0x1000000u;
const uint SHOWS_PAINT = 0x2000000u;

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
#if DRESSED
flat out vec4 v_wall;  // What v_across and v_extent.x are before they are scaled, so that they give metres.
flat out vec3 v_size;  // The wall's length and height, or 0 for a roof, and the upward part of the normal.
flat out uint v_dress;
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

void main() {
#if BY_BUILDING
    ivec2 texel = ivec2(a_packed.y & TABLE_COLUMN_MASK, (a_packed.y & LOW_24) >> TABLE_ROW_SHIFT);
#else
    ivec2 texel = ivec2(a_packed.y >> 24, 0);
#endif
    uvec4 own = texelFetch(u_colors, texel, 0);
#if WINDOWS || MEAN_WINDOWS || GLOW
    uvec4 details = texelFetch(u_details, texel, 0);
#endif
    vec3 normal = unpack_normal(a_packed.x);
    vec2 tops = unpackHalf2x16(own.w);
    bool is_wall = a_face.y != 0u;
    bool is_styled = (own.x & IS_STYLED) != 0u;
    vec3 gain = is_styled ? u_styled_gain : vec3(1.0);
    vec3 albedo = gain * unpack_albedo(is_wall ? own.x : abs(normal.z) < FLAT_ROOF_NORMAL_Z ? own.z : own.y);
    float roughness = u_roughness;
#if SHELLS
    if (!is_wall && a_face.x != 0u && (own.x & SHOWS_PAINT) != 0u) {
        // A painted face carries its own sRGB colour and its roughness.
        vec3 paint = vec3(a_face.z, a_face.w >> 8, a_face.w & 255u) / 255.0;
        albedo = mix(paint / 12.92, pow((paint + 0.055) / 1.055, vec3(2.4)), step(0.04045, paint));
        roughness = float(a_face.x - 1u) / 255.0;
    }
#endif

#if WINDOWS || MEAN_WINDOWS || IMAGE
    uint role = DECORATED != 0 && is_wall ? a_face.w >> 14 : 0u;
    vec4 face = vec4(a_face.xyz, a_face.w - (role << 14)) / FACE_STEPS_PER_METRE;
    vec2 along = vec2(-normal.y, normal.x) * inversesqrt(dot(normal.xy, normal.xy) + 1e-9);
    v_position = a_position;
    v_across = vec4(along, face.z - dot(along, a_position.xy), 1.0);
    v_extent = vec4(face.w - a_position.z, float(is_wall && !is_styled), 0.0, 0.0);
#endif
#if DRESSED
    v_wall = vec4(v_across.xyz, v_extent.x);
    v_size = vec3(is_wall ? face.xy : vec2(0.0), normal.z);
    bool is_painted = !is_wall && a_face.x != 0u;
    v_dress = is_styled || is_painted ? 0u : own.z >> 24 | role << 8 | (own.x >> 26 & 1u) << 10 | 1u << 11;
#endif
#if WINDOWS || MEAN_WINDOWS
    lay_windows(face, details, float(own.y >> 24), tops, gain, own.z >> 24 & 7u, role);
#endif
    float metalness = u_metalness;
#if MODEL_PAINT
    bool shows_paint = (own.x & SHOWS_PAINT) != 0u;
    uvec3 square = shows_paint ? uvec3(a_paint.xy / 4.0, log2(max(a_paint.z, 1.0)) + 0.5) : uvec3(0u);
    v_uv = a_uv;
    v_paint = square.x | square.y << 10 | square.z << 20 | pack_top_byte(a_paint.w);
    // A pane is blended over what lies behind it, which would leave too little of a plain reflection.
    metalness = a_paint.w < 1.0 && shows_paint ? 0.8 : metalness;
#endif
#if MEAN_WINDOWS
    add_mean_windows(face, albedo, roughness, metalness);
#endif
#if GLOW
    bool is_upright = abs(normal.z) < UPRIGHT_NORMAL_Z;
    v_glow_shares = vec3(u_glow.x > 0.0 ? tops.y * u_glow.x : 1.0, is_upright ? 1.0 : u_glow.y,
                         float(is_upright && tops.y > u_band.w));
    v_own_glow = details.w;
#endif
    v_surface = uvec3(a_packed.x & LOW_24 | pack_top_byte(metalness),
                      pack_albedo(albedo) | pack_top_byte(roughness), a_packed.y & LOW_24);
    v_depth_rise = vec2(dot(u_depth_from_tile, vec4(a_position, 1.0)), unpack_top_byte(a_packed.x));
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
