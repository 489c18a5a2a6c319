// Four unrelated numbers from 0 to 1.
vec4 hash(uint key) {
    key = (key ^ key >> 15) * 0x9E3779B1u;
    key = (key ^ key >> 13) * 0x85EBCA77u;
    key ^= key >> 16;
    return vec4(ivec4(uvec4(key, key >> 8, key >> 16, key >> 24) & 255u)) / 255.0;
}
