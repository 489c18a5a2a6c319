// This file decodes what a pixel shows: the contents of the G-buffer, else bare ground, else the sky.
#include "bare_ground.glsl"
#include "packing.glsl"
#include "view.glsl"

uniform usampler2D u_surfaces;

const float SKY_DEPTH = 1e7;

// A wall that is rougher than this shows no reflection of its neighbours.
const float MAX_MIRROR_ROUGHNESS = 0.68;

struct Surface {
    bool is_building;
    bool is_tree;
    bool is_plant;
    bool is_water;
    bool is_sky;
    vec3 normal;
};

// Adreno drivers keep only 16 bits of a struct's members (KhronosGroup/WebGL issue 3351), so whatever needs
// more stays outside. read_surface() sets these for the pixel that is being drawn.
uvec4 surface_bits;  // The G-buffer's texel: see packing.glsl.
float surface_depth;
vec3 surface_position;

struct Material {
    vec3 albedo;
    float roughness;
    float metalness;
    float translucency;
    float gloss;  // A factor for the surface's specular reflection.
};

// Returns the surface at a pixel of the tile.
Surface surface_at(vec2 pixel, out uvec4 bits, out float depth, out vec3 position) {
    Surface s;
    bits = texelFetch(u_surfaces, ivec2(pixel), 0);
    bool drawn = bits.x != 0u;
    uint mark = bits.w & LOW_24;
    s.is_building = drawn && mark < GROUND;
    s.is_tree = mark == TREE;
    s.is_plant = mark >= GRASS;
    s.is_water = mark == WATER_SURFACE;
    vec3 origin = ray_origin(pixel);
    vec3 direction = ray_direction(pixel);
#if LANDSCAPE
    s.is_sky = !drawn;
    depth = drawn ? uintBitsToFloat(bits.x) : SKY_DEPTH;
#else
    s.is_sky = !drawn && -direction.z * SKY_DEPTH <= origin.z;
    depth = drawn ? uintBitsToFloat(bits.x) : s.is_sky ? SKY_DEPTH : origin.z / -direction.z;
#endif
    position = origin + direction * depth;
    position.z = drawn || s.is_sky ? position.z : 0.0;
    bits.y = drawn ? bits.y : PACKED_UP;
    s.normal = unpack_normal(bits.y);
    return s;
}

Surface read_surface(vec2 pixel) {
    return surface_at(pixel, surface_bits, surface_depth, surface_position);
}

// Returns whether the surface is that of a building of the site, and not of a bridge or a car.
bool is_owned(Surface s) {
    return s.is_building && (surface_bits.w & LOW_24) != NO_OWNER;
}

// Returns 0 at the whole building's foot and 1 at its top. Anything but a building gives 1.
float rise_of(Surface s) {
    float root = s.is_building ? unpack_top_byte(surface_bits.w) : 1.0;
    return root * root;
}

// Returns the fraction of the sky that the terrain, or the rest of a plant, leaves open.
float openness_of(Surface s) {
    return s.is_building || surface_bits.x == 0u ? 1.0 : unpack_top_byte(surface_bits.w);
}

Material material_of(Surface s, vec3 to_eye) {
    float either = unpack_top_byte(surface_bits.y);
    Material m = Material(unpack_albedo(surface_bits.z), unpack_top_byte(surface_bits.z),
                          s.is_building ? either : 0.0, s.is_building ? 0.0 : either, 1.0);
    // Leaves and stalks hide most of one another's glancing reflections.
    bool is_grassy = (surface_bits.w & LOW_24) == GROUND && m.roughness > 0.9;
    m.gloss = s.is_plant || is_grassy ? 0.25 * openness_of(s) : 1.0;
#if !LANDSCAPE
    float blur = metres_per_pixel(surface_depth) / max(to_eye.z, 1e-4);
    m.albedo = surface_bits.x != 0u ? m.albedo : ground_albedo(surface_position.xy, blur);
    m.roughness = surface_bits.x != 0u ? m.roughness : 1.0;
#endif
    return m;
}
