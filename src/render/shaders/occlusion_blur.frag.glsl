// This shader is one direction of a bilateral blur of the ambient occlusion. It averages four pixels' worth
// of a row or column, leaving out those on another surface.
#include "lattice.glsl"
#include "packing.glsl"
#include "view.glsl"

uniform usampler2D u_occlusion;
uniform vec2 u_step;

out uvec4 o_occlusion;

// Normals whose dot product is greater than this may belong to one surface.
const float SAME_SURFACE_COSINE = 0.9;

// A surface whose normal has a greater z is treated as ground or a plant.
const float LEVEL_NORMAL_Z = 0.99;

// Returns the measurement `steps` texels away and a weight of 1, or zeros if it is on another surface.
vec3 weighted(float steps, vec3 position, vec3 normal, float tolerance) {
    vec2 pixel = clamp(gl_FragCoord.xy + u_step * steps, vec2(0.5), vec2(textureSize(u_occlusion, 0)) - 0.5);
    uvec4 other = texelFetch(u_occlusion, ivec2(pixel), 0);
    float off_plane = abs(dot(point_at(pixel_of(pixel), uintBitsToFloat(other.x)) - position, normal));
    bool alike = off_plane < tolerance && dot(unpack_normal(other.y), normal) > SAME_SURFACE_COSINE;
    return alike ? vec3(uintBitsToFloat(other.zw), 1.0) : vec3(0.0);
}

void draw_pixel() {
    uvec4 centre = texelFetch(u_occlusion, ivec2(gl_FragCoord.xy), 0);
    float depth = uintBitsToFloat(centre.x);
    vec3 position = point_at(pixel_of(gl_FragCoord.xy), depth);
    vec3 normal = unpack_normal(centre.y);
    // Ground may slope, and plants have no plane at all.
    float tolerance = metres_per_pixel(depth) * (normal.z > LEVEL_NORMAL_Z ? 3.0 * u_lattice.z : 1.0) +
                      3.0 * unpack_top_byte(centre.y) * step(LEVEL_NORMAL_Z, normal.z);
    vec3 sum =
        vec3(uintBitsToFloat(centre.zw), 1.0) + weighted(-1.0, position, normal, tolerance) +
        weighted(1.0, position, normal, tolerance) +
        0.5 * (weighted(-2.0, position, normal, tolerance) + weighted(2.0, position, normal, tolerance));
    o_occlusion = uvec4(centre.xy, floatBitsToUint(sum.xy / sum.z));
}

#include "screen.glsl"
