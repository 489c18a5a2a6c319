// A study's values on the surfaces: see ResultOverlay and ResultTextures.
#include "surface.glsl"

#if OVERLAY
uniform usampler2D u_overlay;
uniform vec3 u_overlay_ramp[17];
uniform vec3 u_overlay_window;  // The anchor from the plan's corner, and the cell.
uniform float u_overlay_opacity;  // Of the least value.
uniform vec2 u_overlay_size;
uniform int u_overlay_first_wall;
uniform int u_overlay_slots;

uvec2 overlay_texel(int index) {
    return texelFetch(u_overlay, ivec2(index & 4095, index >> 12), 0).xy;
}

const int PLAN_SIDE = 4;

// A sensor within this height of the ground or of a roof lies on that surface.
float plan_tolerance() {
    return 0.5 + 0.6 * u_overlay_window.z;
}

// Only if that cell's sensor lies on the same surface, which is at this z there.
uint plan_level(ivec2 cell, float z) {
    bool holds = all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, ivec2(u_overlay_size)));
    uvec2 texel = overlay_texel(holds ? cell.y * int(u_overlay_size.x) + cell.x : 0);
    return holds && abs(uintBitsToFloat(texel.x) - z) < plan_tolerance() ? texel.y : 0u;
}

// Looks a sensor up in the hash table, which holds those on walls and those that the plan's grid does not.
uint hashed_level(int side, ivec2 cell, float depth) {
    ivec4 parts = ivec4(side, cell, side == PLAN_SIDE ? 0.0 : floor(depth / u_overlay_window.z / 8.0));
    uint key = 0u;
    for (int i = 0; i < 4; ++i) {
        key = (key ^ uint(parts[i])) * 0x9E3779B1u;
        key ^= key >> 15;
    }
    uint level = 0u;
    float nearest = side == PLAN_SIDE ? plan_tolerance() : 1.5 * u_overlay_window.z;
    for (int probe = 0; probe < 32; ++probe) {
        uvec2 texel = overlay_texel(u_overlay_first_wall + (int(key % uint(u_overlay_slots)) + probe) % u_overlay_slots);
        if (texel.y == 0u) {
            break;
        }
        float miss = abs(uintBitsToFloat(texel.x) - depth);
        bool is_nearer = (texel.y ^ key) >> 16 == 0u && miss < nearest;
        level = is_nearer ? texel.y & 0xFFFFu : level;
        nearest = is_nearer ? miss : nearest;
    }
    return level;
}

// The colour between the four nearest sensors, then its opacity.
vec4 overlay_at(Surface s) {
    vec3 place = vec3(s.position.xy + u_overlay_window.xy, s.position.z);
    vec3 normal = s.normal;
    bool is_wall = s.is_building && abs(normal.z) < 0.2;
    bool faces_x = abs(normal.x) > abs(normal.y);
    // The last axis is the one that the sensors' lines run along.
    place = !is_wall ? place : faces_x ? place.yzx : place.xzy;
    normal = !is_wall ? normal : faces_x ? normal.yzx : normal.xzy;
    vec2 scaled = place.xy / u_overlay_window.z - 0.5;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 cell = floor(scaled) + vec2(i & 1, i >> 1);
        float along = place.z - dot(normal.xy, cell - scaled) * u_overlay_window.z / normal.z;
        int side = is_wall ? (faces_x ? 0 : 2) + int(normal.z < 0.0) : PLAN_SIDE;
        uint level = is_wall ? 0u : plan_level(ivec2(cell), along);
        level = level == 0u ? hashed_level(side, ivec2(cell), along) : level;
        vec2 weights = 1.001 - abs(cell - scaled);
        sum += level == 0u ? vec2(0.0) : weights.x * weights.y * vec2(float(level - 1u) / 65534.0, 1.0);
    }
    float stop = 15.999 * clamp(sum.x / max(sum.y, 1e-9), 0.0, 1.0);
    bool shows = sum.y > 0.0 && !s.is_tree && !s.is_sky && !s.is_water;
    return vec4(mix(u_overlay_ramp[int(stop)], u_overlay_ramp[int(stop) + 1], fract(stop)), shows ? min(u_overlay_opacity + stop, 1.0) : 0.0);
}
#endif
