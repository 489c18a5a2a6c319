// This file colours the ground of a site with no landscape, which has two layers: open land, and streets
// among the buildings.
#include "hash.glsl"
#include "streets.glsl"
#include "terrain.glsl"

#if !LANDSCAPE
HOT vec3 u_land_color;
HOT vec3 u_street_color;
HOT float u_ground_variation;

// The widths of the two scales of patches on open land.
const float LARGE_PATCH_M = 410.0;
const float SMALL_PATCH_M = 97.0;

// Returns value noise around 0, with features `size` metres wide. It fades out before it would alias.
float mottle(vec2 place, float size, float blur) {
    vec2 cell = floor(place / size);
    vec2 fraction = smoothstep(0.0, 1.0, place / size - cell);
    uvec2 key = uvec2(ivec2(cell)) * uvec2(1u, 7919u);
    uint base = key.x + key.y;
    float value = mix(mix(hash(base).x, hash(base + 1u).x, fraction.x),
                      mix(hash(base + 7919u).x, hash(base + 7920u).x, fraction.x), fraction.y);
    return (value - 0.5) * (1.0 - smoothstep(0.1, 0.6, blur / size));
}

// Returns the ground's linear colour. `blur` is the length of ground that one pixel covers, in metres.
vec3 ground_albedo(vec2 place, float blur) {
    vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * (place + u_anchor);
    float patches = mottle(turned, LARGE_PATCH_M, blur) + 0.6 * mottle(place + u_anchor, SMALL_PATCH_M, blur);
    vec3 land = u_land_color * (1.0 + u_ground_variation * patches * vec3(0.10, 0.07, 0.08));
    return mix(land, u_street_color, street_weight(place));
}
#endif
