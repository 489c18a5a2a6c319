// This shader makes one triangle that covers the target. Program defines relay(), which on llvmpipe copies
// the fragment shader's uniforms into flat outputs, since those are faster to read there.

void main() {
    relay();
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
}
