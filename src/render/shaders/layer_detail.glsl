// The textures of the two layers that weigh most: see GroundTextures.
#include "hash.glsl"
#include "land.glsl"

uniform sampler2DArray u_layer_colors;
uniform sampler2DArray u_layer_normals;
uniform vec4 u_layer_gain[LAYERS];
uniform vec4 u_layer_tile[LAYERS];  // Repeats per metre, strength of bumps, and 1 if patches are shifted.
uniform float u_layer_side;

struct Pick {
    float weight;
    float index;
    vec4 mean;
    vec4 gain;
    vec4 tile;
};

Pick either(bool first, Pick a, Pick b) {
    return Pick(first ? a.weight : b.weight, first ? a.index : b.index, first ? a.mean : b.mean, first ? a.gain : b.gain, first ? a.tile : b.tile);
}

// Triplanar, with one of the three planes drawn by lot for each pixel, which costs one read instead of three.
// Columns: the texture's right, its up, and the way it faces.
mat3 projection_for(vec3 normal, float lot) {
    vec3 weights = normal * normal;
    weights *= weights;
    weights *= weights;
    lot *= weights.x + weights.y + weights.z;
    vec2 facing = lot < weights.z + weights.x ? vec2(sign(normal.x), 0.0) : vec2(0.0, sign(normal.y));
    bool from_above = lot <= weights.z;
    return mat3(from_above ? vec3(1.0, 0.0, 0.0) : vec3(-facing.y, facing.x, 0.0), from_above ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0),
                from_above ? vec3(0.0, 0.0, 1.0) : vec3(facing, 0.0));
}

// Barre-Brisebois and Hill, "Blending in Detail" (2012).
vec3 reoriented(vec3 base, vec3 detail) {
    vec3 t = base + vec3(0.0, 0.0, 1.0);
    vec3 u = detail * vec3(-1.0, -1.0, 1.0);
    return t * dot(t, u) / t.z - u;
}

// Adds how far the texture strays from the layer's mean.
void add_texture(Pick layer, vec2 metres, vec2 shift, float blur, inout vec4 material, inout vec2 tilt) {
    vec3 where = vec3(metres * layer.tile.xy + shift * layer.tile.w, layer.index);
    float level = log2(blur * layer.tile.x * u_layer_side);
    material += layer.weight * layer.mean * (textureLod(u_layer_colors, where, level) * layer.gain - 1.0);
#if BUMPS
    tilt += layer.weight * layer.tile.z * (textureLod(u_layer_normals, where, level).xy * 255.0 - 128.0) / 127.0;
#endif
}

// `material` is colour and roughness, and `lot` is a random number for this pixel.
void add_detail(Land land, float weights[LAYERS], vec3 point, float blur, float lot, inout vec4 material, inout vec3 normal, vec3 base_tint) {
    Pick first = Pick(weights[0], 0.0, u_layer_mean[0] * vec4(base_tint, 1.0), u_layer_gain[0], u_layer_tile[0]);
    Pick second = first;
    second.weight = 0.0;
    float third = 0.0;
    for (int i = 1; i < LAYERS; ++i) {
        Pick layer = Pick(weights[i], float(i), u_layer_mean[i], u_layer_gain[i], u_layer_tile[i]);
        third = max(third, min(second.weight, layer.weight));
        second = either(layer.weight > first.weight, first, either(layer.weight > second.weight, layer, second));
        first = either(layer.weight > first.weight, layer, first);
    }
    second.weight -= third;  // So that nothing jumps where the second and third change places.

#if RELIEF
    mat3 plane = projection_for(land.normal, lot);
#else
    mat3 plane = mat3(1.0);
#endif
    vec2 metres = (point * plane).xy;
#if NOISE
    vec2 shift = hash(uint(int(64.0 + 3.0 * land.fine.w + 9.0 * land.middle.w + 0.4 * lot))).xy;
#else
    vec2 shift = vec2(0.0);
#endif
    vec2 tilt = vec2(0.0);
    add_texture(first, metres, shift, blur, material, tilt);
#if LAYERS > 1
    add_texture(second, metres, shift, blur, material, tilt);
#endif
#if BUMPS
    normal = plane * reoriented(normal * plane, vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.01))));
#endif
}
