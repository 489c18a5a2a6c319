// This file supplies repeatable pseudo-random numbers. The glTF export repeats hash() in C++, so the two must
// change together.

// These primes combine the coordinates of a grid cell into one key.
const int HASH_PRIME_A = 7919;
const int HASH_PRIME_B = 104729;

// Returns four uncorrelated numbers from 0 to 1, in steps of 1/255.
vec4 hash(uint key) {
    key = (key ^ key >> 15) * 0x9E3779B1u;
    key = (key ^ key >> 13) * 0x85EBCA77u;
    key ^= key >> 16;
    return vec4(ivec4(uvec4(key, key >> 8, key >> 16, key >> 24) & 255u)) / 255.0;
}
