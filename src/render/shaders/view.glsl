// The rays of a tile: see View. Positions are measured from the ground below the eye.
HOT mat3 u_ray_origins;
HOT mat3 u_ray_directions;
HOT vec2 u_pixel_size;      // Metres at depth 0, and their growth with depth.
HOT vec2 u_tile_corner;
uniform vec2 u_picture_texel;
uniform int u_sample;

const float PI = 3.14159265;

vec3 ray_origin(vec2 pixel) {
    return u_ray_origins * vec3(pixel, 1.0);
}

vec3 ray_direction(vec2 pixel) {
    return u_ray_directions * vec3(pixel, 1.0);
}

vec3 point_at(vec2 pixel, float depth) {
    return ray_origin(pixel) + ray_direction(pixel) * depth;
}

float metres_per_pixel(float depth) {
    return u_pixel_size.x + u_pixel_size.y * depth;
}

// Patterns follow the picture, not the tile, so that tiles meet without a seam.
ivec2 picture_pixel() {
    return ivec2(gl_FragCoord.xy + u_tile_corner);
}

// From 0 to 1 across the whole picture.
vec2 picture_place() {
    return (gl_FragCoord.xy + u_tile_corner) * u_picture_texel;
}

// Evenly spread from 0 to 1, over neighbouring pixels and over samples: Roberts's R2 sequence.
float pixel_noise() {
    uvec2 pixel = uvec2(picture_pixel());
    uint turns = pixel.x * 3242174889u + pixel.y * 2447445414u + uint(u_sample) * 2654435769u;
    return float(int(turns >> 8)) / 16777216.0;
}
