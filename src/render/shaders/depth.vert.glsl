#include "tile.glsl"

void main() {
    gl_Position = u_clip_from_tile * vec4(a_position, 1.0);
}
