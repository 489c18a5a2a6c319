// Finding a point in cascaded depth maps: see DepthMaps.
#include "view.glsl"

HOT mat3 u_map_axes;
HOT mat4 u_map_windows;      // For each map, a scale and an offset from metres to 0..1.
HOT vec2 u_map_depth;        // The same for depth.
HOT float u_map_size;
HOT vec4 u_blend_starts;
HOT vec4 u_blend_widths;

struct Cascade {
    float layer;
    vec4 window;
    vec2 texel;  // In metres.
};

// Where two maps overlap, pixels pick one at random, which costs one read instead of two.
Cascade cascade_at(float depth) {
    vec4 passed = step(u_blend_starts + u_blend_widths * pixel_noise(), vec4(depth));
    vec4 window = u_map_windows * (vec4(1.0, passed.xyz) - vec4(passed.xyz, 0.0));
    return Cascade(passed.x + passed.y + passed.z, window, 1.0 / (window.xy * u_map_size));
}
