// This shader projects a vertex of a way's ribbon: see RibbonVertex.
#include "tile.glsl"

layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_place;
layout(location = 3) in uvec4 a_code;

out vec4 v_normal_depth;
out vec4 v_place;
flat out uvec4 v_code;

void main() {
    v_normal_depth = vec4(a_normal, dot(u_depth_from_tile, vec4(a_position, 1.0)));
    v_place = a_place;
    v_code = a_code;
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
