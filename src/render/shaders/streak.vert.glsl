// This shader widens one segment of a streamline into a strip that faces the camera.

layout(location = 0) in vec4 a_start;  // A place, and the time in seconds at which the air is there.
layout(location = 1) in vec4 a_end;
layout(location = 2) in vec4 a_fades_lag;  // The opacity at each end, and the line's lag in periods.

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform vec2 u_target_size;
uniform float u_half_width;  // In pixels.
uniform vec3 u_clock;        // The time in periods, the periods in a second, and 1 to draw whole lines.

out vec4 v_streak;  // The pixels from the line's middle, the depth, the opacity, and the age in periods.
flat out vec2 v_style;

void main() {
    bool is_end = gl_VertexID >= 2;
    vec4 start = u_clip_from_tile * vec4(a_start.xyz, 1.0);
    vec4 end = u_clip_from_tile * vec4(a_end.xyz, 1.0);
    vec2 along = normalize((end.xy / end.w - start.xy / start.w) * u_target_size + 1e-6);
    float side = (gl_VertexID % 2 == 0 ? -1.0 : 1.0) * (u_half_width + 1.0);
    vec4 own = is_end ? a_end : a_start;
    gl_Position = is_end ? end : start;
    gl_Position.xy += vec2(-along.y, along.x) * side * 2.0 / u_target_size * gl_Position.w;
    // A segment that reaches behind the camera has no direction in the picture, and is left out.
    gl_Position = min(start.w, end.w) > 0.0 ? gl_Position : vec4(2.0, 2.0, 2.0, 1.0);
    v_streak = vec4(side, dot(u_depth_from_tile, vec4(own.xyz, 1.0)), is_end ? a_fades_lag.y : a_fades_lag.x,
                    u_clock.x + a_fades_lag.z - own.w * u_clock.y);
    v_style = vec2(u_half_width, u_clock.z);
}
