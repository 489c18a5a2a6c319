// The height of the ground, as Terrain::z gives it: see TerrainMaps. Places are measured from the anchor.
#include "nested.glsl"

uniform Nest u_terrain;
uniform sampler2DArray u_heights;  // Elevation, and the depth of water.
uniform sampler2DArray u_relief;
uniform sampler2DArray u_terrain_shade;
uniform float u_shade_softness;  // In cells.
HOT vec2 u_anchor;
HOT vec2 u_tangent_point;

float curvature_drop(vec2 place) {
    return float(RELIEF) * dot(place - u_tangent_point, place - u_tangent_point) / 12742000.0;
}

vec2 heights_at(vec3 where) {
#if FULL_FLOATS
    return textureLod(u_heights, where, 0.0).rg;
#else
    vec2 cell = where.xy / u_terrain.texel - 0.5;
    vec3 low = vec3((floor(cell) + 0.5) * u_terrain.texel, where.z);
    vec3 next = vec3(u_terrain.texel, 0.0);
    vec4 west = vec4(textureLod(u_heights, low, 0.0).rg, textureLod(u_heights, low + next.zyz, 0.0).rg);
    vec4 east = vec4(textureLod(u_heights, low + next.xzz, 0.0).rg, textureLod(u_heights, low + next, 0.0).rg);
    vec4 rows = mix(west, east, fract(cell.x));
    return mix(rows.xy, rows.zw, fract(cell.y));
#endif
}

float ground_z(vec2 place) {
#if RELIEF
    return heights_at(find_in(u_terrain, place).xyz).r - curvature_drop(place);
#else
    return 0.0;
#endif
}
