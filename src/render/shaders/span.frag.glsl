// Blended to the least of each: the depth of the nearest face, and minus that of the farthest.
out vec2 o_span;

void main() {
    o_span = vec2(gl_FragCoord.z, -gl_FragCoord.z);
}
