// This shader colours the window's controls: it multiplies their texture by the colour of the vertices.

uniform sampler2D u_image;

in vec2 v_texel;
in vec4 v_color;
out vec4 o_color;

void main() {
    o_color = v_color * texture(u_image, v_texel);
}
