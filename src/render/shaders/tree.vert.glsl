// This shader places a vertex of an instanced tree: of its bark, or of a leaf, which is a quad that is turned
// toward the viewer. See TreeModel and TreeMeshes.
#include "constants.glsl"
#include "hash.glsl"
#include "wind.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_normal_light;
layout(location = 2) in vec4 a_axis_breadth;
layout(location = 3) in vec4 a_foot_leaves;  // The tree's foot from the anchor, and how many leaves it shows.
layout(location = 4) in vec4 a_size_dice;    // The crown's size, the height, and two random numbers.

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform vec4 u_viewer;  // The viewer's position, or with w = 0 the direction toward it.
uniform vec2 u_anchor;
uniform vec4 u_color;  // The colour, with 1 in alpha for leaves and 0 for bark.
// This holds the height of the crown's middle, the area of its leaves for each unit of its outline's area,
// and its fraction of the tree's height.
uniform vec3 u_heart;
uniform float u_tint_variation;
uniform float u_bare;  // 1 if the leaves are to be drawn as twigs.

out vec4 v_normal_depth;
out vec4 v_color_light;

// The distance from the centre of a unit square to its corners.
const float HALF_DIAGONAL = 0.707;

void main() {
    float yaw = TWO_PI * a_size_dice.z;
    mat3 turn = mat3(cos(yaw), sin(yaw), 0.0, -sin(yaw), cos(yaw), 0.0, 0.0, 0.0, 1.0);
    vec3 scale = a_size_dice.xxy;
    float number = float(gl_VertexID >> 2);
    vec4 dice = hash(uint(gl_VertexID >> 2) + 977u) - 0.5;

    // Where there are fewer leaves they are larger, and move inward to keep the outline. The last ones shrink
    // away, so none pops.
    float leaves = a_foot_leaves.w;
    float size = u_color.a * sqrt(u_heart.y * u_heart.z * scale.x * scale.z / leaves);
    vec3 heart = vec3(0.0, 0.0, u_heart.x);
    vec3 position = turn * (scale * mix(a_position, heart, min(0.55 * size / scale.x, 0.6)));
    size *= clamp((leaves - number) / (0.2 * leaves), 0.0, 1.0);

    vec2 sway = sway_at(a_foot_leaves.xy + u_anchor, a_size_dice.w + 0.5 * (a_position.x + a_position.y));
    position.xy += sway * (0.03 * position.z * a_position.z);
    position += a_foot_leaves.xyz;

    vec3 to_viewer = normalize(u_viewer.xyz - position * u_viewer.w);
    vec3 facing = normalize(to_viewer + 1.5 * dice.xyz * smoothstep(30.0, 600.0, leaves));
    vec3 axis = turn * a_axis_breadth.xyz + vec3(0.5 * sway * dice.w, 0.0);
    axis = mix(axis, normalize(turn * (a_position - 0.6 * heart)) + 0.4 * axis, u_bare);
    vec3 across = normalize(cross(axis, facing) + 1e-4);
    axis = cross(facing, across);
    float breadth = mix(0.9, a_axis_breadth.w, smoothstep(20.0, 400.0, leaves));
    int corner = gl_VertexID & 3;
    vec3 spoke = (corner & 1) == 0 ? axis * inversesqrt(breadth) : across * sqrt(breadth);
    spoke *= mix(1.0, (corner & 1) == 0 ? 1.7 : 0.1, u_bare);
    position += spoke * size * (corner < 2 ? HALF_DIAGONAL : -HALF_DIAGONAL);

    float own = fract(a_size_dice.w * 7.0) - 0.5;
    vec3 tint = vec3(1.0) + u_tint_variation * ((a_size_dice.w - 0.5) * vec3(0.8, 0.35, 0.0) + 0.45 * own +
                                                dice.w * vec3(0.5, 0.35, 0.1));
    v_color_light =
        vec4(u_color.rgb * mix(vec3(1.0), tint, u_color.a * (1.0 - 0.7 * u_bare)), a_normal_light.w);
    v_normal_depth =
        vec4(turn * a_normal_light.xyz + u_color.a * (0.9 * dice.zxy * smoothstep(30.0, 600.0, leaves)),
             dot(u_depth_from_tile, vec4(position, 1.0)));
    gl_Position = u_clip_from_tile * vec4(position, 1.0);
}
