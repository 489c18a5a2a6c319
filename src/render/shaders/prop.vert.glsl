// This shader places a vertex of an instanced prop, and finds its material. See PropModel and PropMeshes.
#include "packing.glsl"
#include "tile.glsl"

layout(location = 1) in vec4 a_normal_stuff;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_foot_heading;
layout(location = 4) in vec4 a_size_slope;
layout(location = 5) in vec4 a_color_owner;

#if SHADED
uniform usampler2D u_colors;  // See building.vert.glsl.
uniform vec2 u_anchor;

out vec4 v_normal_depth;
out vec3 v_place;
flat out vec4 v_albedo_stuff;
flat out uint v_owner;
#endif

void main() {
    vec2 ahead = vec2(cos(a_foot_heading.w), sin(a_foot_heading.w));
    mat3 turn = mat3(ahead, 0.0, -ahead.y, ahead.x, 0.0, 0.0, 0.0, 1.0);
    vec3 local = a_position * a_size_slope.xyz;
    local.z += local.x * a_size_slope.w;
    vec4 position = vec4(a_foot_heading.xyz + turn * local, 1.0);
    gl_Position = u_clip_from_tile * position;
#if SHADED
    v_owner = uint(a_color_owner.w);
    uint index = v_owner == NO_OWNER ? 0u : v_owner;
    uint wall = texelFetch(u_colors, ivec2(index & TABLE_COLUMN_MASK, index >> TABLE_ROW_SHIFT), 0).x;
    vec3 own = a_color_owner.rgb == vec3(0.0) ? unpack_albedo(wall) : a_color_owner.rgb;
    v_albedo_stuff =
        vec4(a_color.rgb * a_color.rgb * mix(vec3(1.0), own, a_color.a), round(127.0 * a_normal_stuff.w));
    v_normal_depth =
        vec4(turn * normalize(a_normal_stuff.xyz / a_size_slope.xyz), dot(u_depth_from_tile, position));
    v_place = position.xyz + vec3(u_anchor, 0.0);
#endif
}
