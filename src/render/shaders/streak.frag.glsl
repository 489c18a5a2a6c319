// This shader blends a streak over the finished picture, where no surface hides it.

uniform usampler2D u_surfaces;

in vec4 v_streak;
flat in vec2 v_style;
out vec4 o_color;

// A streak fades out over this share of the time between two particles.
const float TAIL = 0.5;

const float LINE_OPACITY = 0.45;

void main() {
    uint surface = texelFetch(u_surfaces, ivec2(gl_FragCoord.xy), 0).x;
    bool is_hidden = surface != 0u && uintBitsToFloat(surface) < v_streak.y;
    float age = fract(v_streak.w);
    float left = max(1.0 - age / TAIL, 0.0);
    float comet = left * left * smoothstep(0.0, 0.015, age);
    float cover = clamp(v_style.x * mix(0.6 + 0.6 * left, 0.7, v_style.y) + 0.5 - abs(v_streak.x), 0.0, 1.0);
    o_color = vec4(is_hidden ? 0.0 : cover * v_streak.z * mix(comet, LINE_OPACITY, v_style.y));
}
