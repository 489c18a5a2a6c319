in float v_depth;
out uint o_depth;

void main() {
    o_depth = floatBitsToUint(v_depth);
}
