// This file is the entry point of a full-screen pass. A shader defines draw_pixel(), and then includes this
// last of all: Firefox clears the outputs at the start of main(), and fails if they are declared after it.

void main() {
    // This is never true. Mesa's llvmpipe compiles a shader twice unless it can discard, which doubles the
    // wait.
    if (gl_FragCoord.x < 0.0) {
        discard;
    }
    draw_pixel();
}
