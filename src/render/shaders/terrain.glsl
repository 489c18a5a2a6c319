// The height of the ground, as Terrain::z gives it: see TerrainMaps. Places are measured from the anchor.
#include "nested.glsl"

uniform Nest u_terrain;
uniform sampler2DArray u_heights;  // Elevation, and the depth of water.
uniform sampler2DArray u_relief;
uniform sampler2DArray u_terrain_shade;
uniform float u_shade_softness;  // In cells.
uniform vec2 u_anchor;

float curvature_drop(vec2 place) {
    return float(RELIEF) * dot(place + u_anchor, place + u_anchor) / 12742000.0;
}

float ground_z(vec2 place) {
#if RELIEF
    return textureLod(u_heights, find_in(u_terrain, place).xyz, 0.0).r - curvature_drop(place);
#else
    return 0.0;
#endif
}
