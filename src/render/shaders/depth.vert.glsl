// This shader projects a vertex of a building into a depth map.
#include "tile.glsl"

void main() {
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
