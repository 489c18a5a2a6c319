// This shader writes grass and trees to the G-buffer.
#include "packing.glsl"

uniform float u_translucency;

in vec4 v_normal_depth;
in vec4 v_color_light;
out uvec4 o_surface;

const float PLANT_ROUGHNESS = 0.7;

void main() {
    o_surface = uvec4(floatBitsToUint(v_normal_depth.w),
                      pack_normal(v_normal_depth.xyz) | pack_top_byte(u_translucency),
                      pack_albedo(v_color_light.rgb) | pack_top_byte(PLANT_ROUGHNESS),
                      GRASS + uint(IS_TREE) | pack_top_byte(clamp(v_color_light.a, 0.0, 1.0)));
}
