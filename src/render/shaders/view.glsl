// This file gives the camera's rays for the pixels of a tile: see View. Positions are measured from the
// ground below the eye, in metres.
#include "constants.glsl"

HOT mat3 u_ray_origins;
HOT mat3 u_ray_directions;
HOT vec2 u_pixel_size;  // A pixel's width in metres at depth 0, and its growth with depth.
HOT vec2 u_tile_corner;
uniform vec2 u_picture_texel;
uniform int u_sample;

vec3 ray_origin(vec2 pixel) {
    return u_ray_origins * vec3(pixel, 1.0);
}

// Returns how far the ray advances for each unit of depth. The result is not normalized.
vec3 ray_direction(vec2 pixel) {
    return u_ray_directions * vec3(pixel, 1.0);
}

vec3 point_at(vec2 pixel, float depth) {
    return ray_origin(pixel) + ray_direction(pixel) * depth;
}

// Returns the depth at which a ray meets the plane z = 0 from above, or 0 if it does not.
float depth_of_level_ground(vec3 origin, vec3 direction) {
    return origin.z > 0.0 && -direction.z * 1e7 > origin.z ? origin.z / -direction.z : 0.0;
}

float metres_per_pixel(float depth) {
    return u_pixel_size.x + u_pixel_size.y * depth;
}

// Returns this pixel's position in the whole picture. Patterns follow it, so that tiles meet without a seam.
ivec2 picture_pixel() {
    return ivec2(gl_FragCoord.xy + u_tile_corner);
}

// Returns this pixel's position, from 0 to 1 across the whole picture.
vec2 picture_place() {
    return (gl_FragCoord.xy + u_tile_corner) * u_picture_texel;
}

// Returns a number from 0 to 1 that is evenly spread over neighbouring pixels (by the R2 sequence) and over
// samples (by the golden ratio).
float pixel_noise() {
    uvec2 pixel = uvec2(picture_pixel());
    uint turns = pixel.x * R2_STEP_X + pixel.y * R2_STEP_Y + uint(u_sample) * GOLDEN_STEP;
    return float(int(turns >> 8)) / TWO_TO_THE_24;
}
