// This file finds a point in cascaded depth maps: see DepthMaps.
#include "view.glsl"

HOT mat3 u_map_axes;      // The axes of the maps, as columns.
HOT mat4 u_map_windows;   // For each map, a scale (xy) and an offset (zw) from metres to 0..1.
HOT vec2 u_map_depth;     // A scale and an offset from metres to the maps' depth.
HOT float u_map_size;     // The side of a map, in texels.
HOT vec3 u_map_ends;      // The view depth at which each map has given way to the next.

// A map starts to give way this fraction of that depth earlier, as cascade_blend in cascades.h says.
const float CASCADE_BLEND = 0.05;

struct Cascade {
    float layer;
    vec2 texel;  // The size of a texel, in metres.
};

// Returns the map for a view depth. Where two maps overlap, each pixel picks one at random, which costs one
// read instead of two. `window` gets the scale and offset from metres to texture coordinates.
Cascade cascade_at(float depth, out vec4 window) {
    vec3 passed = step(u_map_ends * (1.0 - CASCADE_BLEND + CASCADE_BLEND * pixel_noise()), vec3(depth));
    window = u_map_windows * (vec4(1.0, passed) - vec4(passed, 0.0));
    return Cascade(passed.x + passed.y + passed.z, 1.0 / (window.xy * u_map_size));
}
