// This file finds a point in cascaded depth maps: see DepthMaps.
#include "view.glsl"

HOT mat3 u_map_axes;      // The axes of the maps, as columns.
HOT mat4 u_map_windows;   // For each map, a scale (xy) and an offset (zw) from metres to 0..1.
HOT vec2 u_map_depth;     // A scale and an offset from metres to the maps' depth.
HOT float u_map_size;     // The side of a map, in texels.
HOT vec4 u_blend_starts;  // The view depth at which each map starts to give way to the next.
HOT vec4 u_blend_widths;

struct Cascade {
    float layer;
    vec2 texel;  // The size of a texel, in metres.
};

// Returns the map for a view depth. Where two maps overlap, each pixel picks one at random, which costs one
// read instead of two. `window` gets the scale and offset from metres to texture coordinates.
Cascade cascade_at(float depth, out vec4 window) {
    vec4 passed = step(u_blend_starts + u_blend_widths * pixel_noise(), vec4(depth));
    window = u_map_windows * (vec4(1.0, passed.xyz) - vec4(passed.xyz, 0.0));
    return Cascade(passed.x + passed.y + passed.z, 1.0 / (window.xy * u_map_size));
}
