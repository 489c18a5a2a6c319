// This shader places a vertex of a terrain patch, and morphs it toward the next coarser LOD. See Strugar,
// "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps" (2009).
#include "terrain.glsl"

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform vec3 u_patch;  // The patch's corner, measured from u_whole_metre, and its side.
uniform vec2 u_whole_metre;
uniform vec3 u_ranging;  // Ranging::above_m, level_weight and split.

out float v_depth;

const int CELLS = 16;  // The number of cells along a patch's side.

void main() {
    float row = floor((float(gl_VertexID) + 0.5) / float(CELLS + 1));
    vec2 corner = vec2(float(gl_VertexID) - row * float(CELLS + 1), row);
    float cell = u_patch.z / float(CELLS);
    vec2 place = u_patch.xy + corner * cell;

    // Odd vertices slide onto even ones, and arrive before the patch is as far as its parent would be drawn.
    float sides = length(vec3((place + u_whole_metre) * u_ranging.y, u_ranging.x)) / u_patch.z;
    float start = 1.1 * u_ranging.z + 1.5;
    float slide = u_ranging.y * clamp((sides - start) / (1.98 * u_ranging.z - start), 0.0, 1.0);
    place = place - mod(corner, 2.0) * (cell * slide) + u_whole_metre;

    vec4 position = vec4(place, ground_z(place), 1.0);
    v_depth = dot(u_depth_from_tile, position);
    gl_Position = u_clip_from_tile * position;
}
