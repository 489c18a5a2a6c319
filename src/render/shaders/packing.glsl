// This file packs and unpacks the G-buffer, whose texel is four 32-bit words:
//   x  the depth, as the bits of a float, or 0 where nothing was drawn
//   y  the octahedral normal in 2 x 12 bits, then metalness in 8 (for plants and grassy ground, translucency)
//   z  the square root of the albedo in 3 x 8 bits, then roughness in 8
//   w  the building's index in 24 bits, then the square root of the fraction of its height in 8;
//      or one of the marks below, then the fraction of the sky that the land or the plant itself leaves open

const uint LOW_24 = 0xFFFFFFu;

// A prop or a raised way that belongs to no building has this index, and is lit as a building is.
const uint NO_OWNER = 0xFFFFFBu;

// These marks take the place of a building's index on surfaces that are not buildings.
const uint GROUND = 0xFFFFFCu;
const uint WATER_SURFACE = 0xFFFFFDu;
const uint GRASS = 0xFFFFFEu;
const uint TREE = 0xFFFFFFu;

const uint PACKED_UP = 2047u | 2047u << 12;  // The packed normal (0, 0, 1).

// Textures with one texel for each building are 2048 texels wide. These split an index into column and row.
const uint TABLE_COLUMN_MASK = 2047u;
const int TABLE_ROW_SHIFT = 11;

// Packs a direction of any length into the low 24 bits, by octahedral mapping. See Cigolle et al., "A Survey
// of Efficient Representations for Independent Unit Vectors" (2014).
uint pack_normal(vec3 normal) {
    vec2 folded = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z) + 1e-9);
    vec2 side = vec2(folded.x < 0.0 ? -1.0 : 1.0, folded.y < 0.0 ? -1.0 : 1.0);
    uvec2 bits = uvec2(ivec2((normal.z < 0.0 ? (1.0 - abs(folded.yx)) * side : folded) * 2047.0 + 2047.5));
    return bits.x | bits.y << 12;
}

// Returns the unit vector that pack_normal() stored. The top byte is ignored.
vec3 unpack_normal(uint bits) {
    vec2 folded = vec2(ivec2(bits & 4095u, bits >> 12 & 4095u) - 2047) / 2047.0;
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    vec2 side = vec2(folded.x < 0.0 ? -1.0 : 1.0, folded.y < 0.0 ? -1.0 : 1.0);
    return normalize(vec3(folded + side * min(z, 0.0), z));
}

// Packs a number from 0 to 1 into the top 8 bits.
uint pack_top_byte(float fraction) {
    return uint(int(fraction * 255.0 + 0.5)) << 24;
}

float unpack_top_byte(uint bits) {
    return float(int(bits >> 24)) / 255.0;
}

// Packs a linear colour into the low 24 bits. Storing its square root gives dark colours finer steps.
uint pack_albedo(vec3 albedo) {
    uvec3 bytes = uvec3(ivec3(sqrt(clamp(albedo, 0.0, 1.0)) * 255.0 + 0.5));
    return bytes.r | bytes.g << 8 | bytes.b << 16;
}

vec3 unpack_albedo(uint bits) {
    vec3 root = vec3(ivec3(uvec3(bits, bits >> 8, bits >> 16) & 255u)) / 255.0;
    return root * root;
}
