#include "packing.glsl"

in vec2 v_depth_rise;
flat in uvec3 v_surface;
out uvec4 o_surface;

void main() {
    uint rise = pack_top_byte(sqrt(clamp(v_depth_rise.y, 0.0, 1.0)));
    o_surface = uvec4(floatBitsToUint(v_depth_rise.x), v_surface.xy, v_surface.z | rise);
}
