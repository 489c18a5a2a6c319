// After Lottes's FXAA, in its console form: find which way an edge runs, and blur along it. Six reads.
#include "screen.glsl"

uniform sampler2D u_picture;
uniform vec2 u_texel;

out vec4 o_color;

vec3 read(vec2 offset) {
    return textureLod(u_picture, (gl_FragCoord.xy + offset) * u_texel, 0.0).rgb;
}

void draw_pixel() {
    float rising = read(vec2(0.5, 0.5)).g - read(vec2(-0.5, -0.5)).g;
    float falling = read(vec2(0.5, -0.5)).g - read(vec2(-0.5, 0.5)).g;
    vec2 along = vec2(falling - rising, rising + falling);
    float contrast = length(along);

    // The nearer an edge is to a row or column, the longer its steps, and the further the blur must reach.
    vec2 reach = clamp(along / (min(abs(along.x), abs(along.y)) + 0.25 * contrast + 1e-4) * 0.42, -1.2, 1.2);
    reach *= smoothstep(0.01, 0.05, contrast);
    o_color = vec4(0.5 * (read(reach) + read(-reach)), 1.0);
}
