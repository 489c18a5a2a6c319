// The entry point of a pass over every pixel, which supplies draw_pixel().
void draw_pixel();

void main() {
    // Never true. Mesa's llvmpipe compiles a shader that cannot discard twice, which doubles the wait for it.
    if (gl_FragCoord.x < 0.0) {
        discard;
    }
    draw_pixel();
}
