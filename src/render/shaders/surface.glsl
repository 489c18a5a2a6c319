// What a pixel shows: a building from the surface buffer, else the ground, else the sky.
#include "ground.glsl"
#include "packing.glsl"
#include "view.glsl"

uniform usampler2D u_surfaces;

const float SKY_DEPTH = 1e7;

struct Surface {
    bool is_building;
    bool is_sky;
    float depth;
    vec3 position;
    vec3 normal;
    uvec4 bits;
};

struct Material {
    vec3 albedo;
    float roughness;
    float metalness;
};

Surface surface_at(vec2 pixel) {
    Surface s;
    s.bits = texelFetch(u_surfaces, ivec2(pixel), 0);
    s.is_building = s.bits.x != 0u;
    vec3 origin = ray_origin(pixel);
    vec3 direction = ray_direction(pixel);
    s.is_sky = !s.is_building && -direction.z * SKY_DEPTH <= origin.z;
    s.depth = s.is_building ? uintBitsToFloat(s.bits.x) : s.is_sky ? SKY_DEPTH : origin.z / -direction.z;
    s.position = origin + direction * s.depth;
    s.position.z = s.is_building || s.is_sky ? s.position.z : 0.0;
    s.bits.y = s.is_building ? s.bits.y : PACKED_UP;
    s.normal = unpack_normal(s.bits.y);
    return s;
}

// 0 at the whole building's foot and 1 at its top. The ground counts as 1.
float rise_of(Surface s) {
    float root = s.is_building ? unpack_top_byte(s.bits.w) : 1.0;
    return root * root;
}

Material material_of(Surface s, vec3 to_eye) {
    vec3 ground = ground_albedo(s.position.xy, metres_per_pixel(s.depth) / max(to_eye.z, 1e-4));
    return Material(s.is_building ? unpack_albedo(s.bits.z) : ground, s.is_building ? unpack_top_byte(s.bits.z) : 1.0, unpack_top_byte(s.bits.y));
}
