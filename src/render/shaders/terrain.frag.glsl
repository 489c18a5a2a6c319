// This shader writes the terrain's depth as the bits of a float, for ground.frag.glsl to read.

in float v_depth;
out uint o_depth;

void main() {
    o_depth = floatBitsToUint(v_depth);
}
