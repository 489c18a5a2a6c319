// This shader places a vertex of the window's controls, which is given in pixels from the top left corner.

layout(location = 0) in vec4 a_place_texel;
layout(location = 1) in vec4 a_color;

uniform vec2 u_window;

out vec2 v_texel;
out vec4 v_color;

void main() {
    v_texel = a_place_texel.zw;
    v_color = a_color;
    gl_Position = vec4((a_place_texel.xy / u_window - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
