// This file gives the height of the ground, as Terrain::z does: see TerrainMaps. Places are measured from the
// anchor, in metres.
#include "nested.glsl"

uniform mat4 u_terrain_boxes;
uniform vec4 u_terrain_cells;
uniform vec2 u_terrain_texel;
uniform sampler2DArray u_heights;  // The elevation and the depth of water, in metres.
uniform sampler2DArray u_relief;
uniform sampler2DArray u_terrain_shade;
uniform float u_shade_softness;  // The softness of the edge of the terrain's shade, in cells.
HOT vec2 u_anchor;
HOT vec2 u_tangent_point;

const float EARTH_DIAMETER_M = 12742000.0;

// Returns how far the Earth's surface lies below the tangent plane at a place, or 0 for level ground.
float curvature_drop(vec2 place) {
    return float(RELIEF) * dot(place - u_tangent_point, place - u_tangent_point) / EARTH_DIAMETER_M;
}

vec4 find_in_terrain(vec2 place) {
#if ONE_TERRAIN_GRID
    return find_in_grid(transpose(u_terrain_boxes)[0], u_terrain_cells.x, u_terrain_texel, place, 0.0);
#else
    return find_in(u_terrain_boxes, u_terrain_cells, u_terrain_texel, place);
#endif
}

// Returns u_heights filtered bilinearly. A GPU may filter with weights of only 8 bits, which would put steps
// into slopes, or not filter 32-bit floats at all. So that is done by hand unless the driver is exact.
vec2 heights_at(vec3 where) {
#if EXACT_FILTERING
    return textureLod(u_heights, where, 0.0).rg;
#else
    vec2 cell = where.xy / u_terrain_texel - 0.5;
    vec3 low = vec3((floor(cell) + 0.5) * u_terrain_texel, where.z);
    vec3 next = vec3(u_terrain_texel, 0.0);
    vec4 west = vec4(textureLod(u_heights, low, 0.0).rg, textureLod(u_heights, low + next.zyz, 0.0).rg);
    vec4 east =
        vec4(textureLod(u_heights, low + next.xzz, 0.0).rg, textureLod(u_heights, low + next, 0.0).rg);
    vec4 rows = mix(west, east, fract(cell.x));
    return mix(rows.xy, rows.zw, fract(cell.y));
#endif
}

// Returns the z at which the ground is drawn: its elevation, less the drop from the Earth's curvature.
float ground_z(vec2 place) {
#if RELIEF
    return heights_at(find_in_terrain(place).xyz).r - curvature_drop(place);
#else
    return 0.0;
#endif
}
