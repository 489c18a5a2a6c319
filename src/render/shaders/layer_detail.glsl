// This file adds the textures of the two ground layers that weigh most at a place: see GroundTextures.
#include "hash.glsl"
#include "land.glsl"

uniform sampler2DArray u_layer_colors;
uniform sampler2DArray u_layer_normals;
uniform vec4 u_layer_gain[LAYERS];  // The factor that scales each texture to a mean of 1.
// Repeats per metre (xy), the bumps' strength, and 1 if patches are shifted.
uniform vec4 u_layer_tile[LAYERS];
uniform float u_layer_side;

// A Pick is a layer with all that is needed to read its textures.
struct Pick {
    float weight;
    float index;
    vec4 mean;
    vec4 gain;
    vec4 tile;
};

// Returns `a` if `first` is true, and otherwise `b`.
Pick either(bool first, Pick a, Pick b) {
    return Pick(first ? a.weight : b.weight, first ? a.index : b.index, first ? a.mean : b.mean,
                first ? a.gain : b.gain, first ? a.tile : b.tile);
}

// Takes a layer into account in the two that weigh most, and in the weight of the third.
void rank(Pick layer, inout Pick first, inout Pick second, inout float third) {
    third = max(third, min(second.weight, layer.weight));
    second = either(layer.weight > first.weight, first, either(layer.weight > second.weight, layer, second));
    first = either(layer.weight > first.weight, layer, first);
}

// Returns the axes of a triplanar projection as columns: the texture's right, its up, and its normal. Each
// pixel picks one of the three planes at random, which costs one read instead of three.
mat3 projection_for(vec3 normal, float random) {
    vec3 weights = normal * normal;
    weights *= weights;
    weights *= weights;
    random *= weights.x + weights.y + weights.z;
    vec2 facing = random < weights.z + weights.x ? vec2(sign(normal.x), 0.0) : vec2(0.0, sign(normal.y));
    bool from_above = random <= weights.z;
    return mat3(from_above ? vec3(1.0, 0.0, 0.0) : vec3(-facing.y, facing.x, 0.0),
                from_above ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0),
                from_above ? vec3(0.0, 0.0, 1.0) : vec3(facing, 0.0));
}

// Adds a detail normal to a base normal by reoriented normal mapping. See Barre-Brisebois and Hill, "Blending
// in Detail" (2012).
vec3 reoriented(vec3 base, vec3 detail) {
    vec3 t = base + vec3(0.0, 0.0, 1.0);
    vec3 u = detail * vec3(-1.0, -1.0, 1.0);
    return t * dot(t, u) / t.z - u;
}

// Adds the difference between a layer's texture and its mean to `material`, and its bumps to `tilt`.
void add_texture(Pick layer, vec2 metres, vec2 shift, float blur, inout vec4 material, inout vec2 tilt) {
    vec3 where = vec3(metres * layer.tile.xy + shift * layer.tile.w, layer.index);
    float level = log2(blur * layer.tile.x * u_layer_side);
    material += layer.weight * layer.mean * (textureLod(u_layer_colors, where, level) * layer.gain - 1.0);
#if BUMPS
    tilt +=
        layer.weight * layer.tile.z * (textureLod(u_layer_normals, where, level).xy * 255.0 - 128.0) / 127.0;
#endif
}

// Adds the textures to `material`, which is colour and roughness, and to `normal`. `random` is this pixel's
// random number, from 0 to 1.
void add_detail(Land land, float weights[LAYERS], vec3 point, float blur, float random, inout vec4 material,
                inout vec3 normal, vec3 base_tint) {
    Pick first =
        Pick(weights[0], 0.0, u_layer_mean[0] * vec4(base_tint, 1.0), u_layer_gain[0], u_layer_tile[0]);
    Pick second = first;
    second.weight = 0.0;
    float third = 0.0;
    FOR_UPPER_LAYERS(rank(Pick(weights[i], float(i), u_layer_mean[i], u_layer_gain[i], u_layer_tile[i]),
                          first, second, third))
    // Taking away the third weight keeps anything from jumping where the second and third change places.
    second.weight -= third;

#if RELIEF
    mat3 plane = projection_for(land.normal, random);
#else
    mat3 plane = mat3(1.0);
#endif
    vec2 metres = (point * plane).xy;
#if NOISE
    // Irregular patches of the texture are shifted at random, which hides its repeats.
    vec2 shift = hash(uint(int(64.0 + 3.0 * land.fine.w + 9.0 * land.middle.w + 0.4 * random))).xy;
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
