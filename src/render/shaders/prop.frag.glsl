// This shader writes a prop's surface to the G-buffer, and the light of a lamp to a second target.
#include "packing.glsl"

uniform sampler2D u_noise;
uniform vec3 u_lantern;

in vec4 v_normal_depth;
in vec3 v_place;
flat in vec4 v_albedo_stuff;
flat in uint v_owner;
layout(location = 0) out uvec4 o_surface;
#if EMISSION
layout(location = 1) out vec4 o_emission;
#endif

// These are the values of Stuff.
const float LACQUER = 1.0;
const float GLASS = 2.0;
const float LEAVES = 3.0;
const float LANTERN = 4.0;

void main() {
    float stuff = v_albedo_stuff.w;
    bool is_leafy = stuff == LEAVES;
    // The noise is laid along the face, so that it is not drawn out into streaks on any of them.
    vec3 facing = abs(v_normal_depth.xyz);
    vec2 upright = facing.x > facing.y ? v_place.yz : v_place.xz;
    vec2 along = facing.z > max(facing.x, facing.y) ? v_place.xy : upright;
    vec4 noise = 2.0 * texture(u_noise, along / 4.0) - 1.0;
    vec3 albedo = v_albedo_stuff.rgb * (1.0 + noise.x * (is_leafy ? 0.6 : stuff == 0.0 ? 0.12 : 0.0));
    vec3 normal = normalize(v_normal_depth.xyz) + (is_leafy ? 0.9 * noise.yzw : vec3(0.0));
    float roughness = stuff == LACQUER ? 0.3 : stuff == GLASS ? 0.15 : 0.9;
    o_surface = uvec4(floatBitsToUint(v_normal_depth.w),
                      pack_normal(normal) | pack_top_byte(is_leafy         ? 0.25
                                                          : stuff == GLASS ? 0.8
                                                                           : 0.0),
                      pack_albedo(albedo) | pack_top_byte(roughness),
                      (is_leafy ? TREE : v_owner) | pack_top_byte(is_leafy ? 0.8 + 0.2 * noise.x : 1.0));
#if EMISSION
    o_emission = vec4(stuff == LANTERN ? u_lantern : vec3(0.0), 1.0);
#endif
}
