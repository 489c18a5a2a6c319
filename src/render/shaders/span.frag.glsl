// This shader finds where buildings begin and end along each ray. Blending keeps the minimum of each channel,
// which leaves the depth of the nearest face and minus that of the farthest.

out vec2 o_span;

void main() {
    o_span = vec2(gl_FragCoord.z, -gl_FragCoord.z);
}
