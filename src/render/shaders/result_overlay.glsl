// This file shows a study's values as colours on the surfaces: see ResultOverlay and ResultTextures. A level
// is a value scaled to 1..1023, and level 0 means that there is no sensor.
#include "surface.glsl"

#if OVERLAY
uniform usampler2D u_overlay;
uniform vec3 u_overlay_ramp[17];
uniform vec3 u_overlay_window;    // The anchor's offset from the plan's corner, and the cell size, in metres.
uniform float u_overlay_opacity;  // The opacity of the least value.
uniform vec2 u_overlay_size;
uniform int u_overlay_first_wall;
uniform int u_overlay_slots;
uniform int u_overlay_is_classes;  // Classes are not blended: each pixel takes its nearest sensor's.
uniform int u_overlay_leaves;      // The level of the trees in a thermal picture, and otherwise 0.

// The texture is 4096 texels wide. These split an index into column and row.
const int OVERLAY_COLUMN_MASK = 4095;
const int OVERLAY_ROW_SHIFT = 12;

// The hash table's key for a wall includes its depth, in slabs that are this many cells thick.
const float SLAB_CELLS = 8.0;

// Linear probing of the hash table gives up after this many slots.
const int MAX_PROBES = 32;

// These bits of a texel hold its level. In the hash table, the others hold those of its key.
const uint LEVEL_MASK = 0x3FFu;

// The difference between the greatest level and the least.
const float LEVEL_RANGE = float(LEVEL_MASK - 1u);

// The greatest value falls just short of the ramp's last entry, so that it still lies between two.
const float LAST_RAMP_STOP = 15.999;

uvec2 overlay_texel(int index) {
    return texelFetch(u_overlay, ivec2(index & OVERLAY_COLUMN_MASK, index >> OVERLAY_ROW_SHIFT), 0).xy;
}

// Sides 0 to 3 are walls, which face +x, -x, +y and -y. This one is for ground and roofs.
const int PLAN_SIDE = 4;

// Returns the height within which a sensor counts as lying on the ground or on a roof, in metres.
float plan_tolerance() {
    return 0.5 + 0.6 * u_overlay_window.z;
}

// Returns the texel of a cell of the plan, which is zero outside it.
uvec2 plan_texel(ivec2 cell) {
    bool holds = all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, ivec2(u_overlay_size)));
    uvec2 texel = overlay_texel(holds ? cell.y * int(u_overlay_size.x) + cell.x : 0);
    return holds ? texel : uvec2(0u);
}

// Returns the level in a cell of the plan, or 0 unless its sensor lies on the surface whose height there is
// `z`.
uint plan_level(ivec2 cell, float z) {
    uvec2 texel = plan_texel(cell);
    return abs(uintBitsToFloat(texel.x) - z) < plan_tolerance() ? texel.y : 0u;
}

// Returns the level of the sensor nearest to `depth`, or 0, from the hash table. The table holds the sensors
// on walls and any others that the plan's grid does not.
uint hashed_level(int side, ivec2 cell, float depth) {
    ivec4 parts = ivec4(side, cell, side == PLAN_SIDE ? 0.0 : floor(depth / u_overlay_window.z / SLAB_CELLS));
    // The first hash chooses the slot, and the second tells this cell from others there.
    uvec2 key = uvec2(0u);
    for (int i = 0; i < 4; ++i) {
        key = (key ^ uint(parts[i])) * uvec2(0x9E3779B1u, 0x85EBCA6Bu);
        key ^= key >> 15;
    }
    uint level = 0u;
    float nearest = side == PLAN_SIDE ? plan_tolerance() : 1.5 * u_overlay_window.z;
    for (int probe = 0; probe < MAX_PROBES; ++probe) {
        uvec2 texel = overlay_texel(u_overlay_first_wall +
                                    (int(key.x % uint(u_overlay_slots)) + probe) % u_overlay_slots);
        if (texel.y == 0u) {
            break;
        }
        float miss = abs(uintBitsToFloat(texel.x) - depth);
        bool is_nearer = ((texel.y ^ key.y) & ~LEVEL_MASK) == 0u && miss < nearest;
        level = is_nearer ? texel.y & LEVEL_MASK : level;
        nearest = is_nearer ? miss : nearest;
    }
    return level;
}

// Returns the colour of the value interpolated between the four nearest sensors, then its opacity.
vec4 overlay_at(Surface s) {
    vec3 place = vec3(surface_position.xy + u_overlay_window.xy, surface_position.z);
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
        vec2 own =
            level == 0u ? vec2(0.0) : weights.x * weights.y * vec2(float(level - 1u) / LEVEL_RANGE, 1.0);
        sum = u_overlay_is_classes == 0 ? sum + own : own.y > sum.y ? own : sum;
    }
    // A tree is coloured where the ground or a roof below it has a sensor.
    bool is_thermal = u_overlay_leaves > 0;
    bool is_over_sensor = plan_texel(ivec2(floor(scaled + 0.5))).y != 0u;
    sum = s.is_tree ? vec2(float(u_overlay_leaves - 1) / LEVEL_RANGE, 1.0) * float(is_over_sensor) : sum;
    float stop = LAST_RAMP_STOP * clamp(sum.x / max(sum.y, 1e-9), 0.0, 1.0);
    bool shows = sum.y > 0.0 && !s.is_sky && (is_thermal || (!s.is_tree && !s.is_water));
    return vec4(mix(u_overlay_ramp[int(stop)], u_overlay_ramp[int(stop) + 1], fract(stop)),
                shows ? min(u_overlay_opacity + stop, 1.0) : 0.0);
}
#endif
