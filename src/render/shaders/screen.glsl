// This file is the entry point of a full-screen pass. The shader that includes it defines draw_pixel().

void draw_pixel();

void main() {
    // This is never true. Mesa's llvmpipe compiles a shader twice unless it can discard, which doubles the
    // wait.
    if (gl_FragCoord.x < 0.0) {
        discard;
    }
    draw_pixel();
}
