// This file decides which layer of the ground shows where, and its colour from afar: see Ground. Blades of
// grass grow by the same weights.
#include "constants.glsl"
#include "cover.glsl"
#include "streets.glsl"
#include "terrain.glsl"

#if LANDSCAPE
uniform sampler2D u_noise;
uniform sampler2D u_mask;
uniform vec4 u_mask_window;
uniform sampler2D u_photo;
uniform vec4 u_photo_window;
uniform vec3 u_photo_style;  // The photograph's cell size, 1 if it tints, and its brightness if it does not.

HOT vec4 u_layer_mean[LAYERS];   // Each layer's mean colour and roughness.
uniform vec4 u_layer_ramps[LAYERS];  // The start and gain of the ramps of elevation and of normal.z.
// How far noise moves the layers' borders: metres of elevation, and a factor for slopes.
HOT vec2 u_ragged;
HOT float u_tree_line;
HOT float u_grass_is_base;
HOT float u_ground_variation;
HOT float u_data_cell;  // The cell size of the elevation data in metres, or 0 for level ground.

// What decides where each layer shows: its LayerRule, plus 8 times its MaskChannel and 64 times its
// LayerCover. These are constants, so that the compiler drops all that a layer does not use.
const int KINDS[12] =
    int[](KIND_0, KIND_1, KIND_2, KIND_3, KIND_4, KIND_5, KIND_6, KIND_7, KIND_8, KIND_9, KIND_10, KIND_11);

// This writes out a statement for each layer i but the lowest, from the top down. Drivers may leave a long
// loop rolled up, and then index its arrays pixel by pixel.
#define FOR_ONE(work, n) if (n < LAYERS) { const int i = n < LAYERS ? n : 0; work; }
#define FOR_FOUR(work, n) FOR_ONE(work, n + 3) FOR_ONE(work, n + 2) FOR_ONE(work, n + 1) FOR_ONE(work, n)
#define FOR_UPPER_LAYERS(work) FOR_FOUR(work, 9) FOR_FOUR(work, 5) FOR_FOUR(work, 1)

// The periods of fine, middle and broad noise, in metres.
const vec3 NOISE_PERIODS = vec3(29.0, 470.0, 6100.0);

// The side of u_noise, in texels.
const float NOISE_SIDE = 256.0;

// A photograph that replaces the layers keeps this much of its saturation.
const float PHOTO_SATURATION = 0.75;

// land_at() sets this, which needs more precision than a struct may have: see surface.glsl.
float land_elevation;

struct Land {
    float water_depth;
    bool is_wet;
    vec3 normal;
    float sky;     // The fraction of the sky that the terrain leaves open.
    float hollow;  // Positive in gullies, and negative on ridges.
    Cover cover;
    float town;  // How closely buildings stand around.
    float mown;  // The fraction that is lawn: mapped lawn, and unmapped land near buildings.
    vec4 fine;   // Noise at three scales: a value, its two slopes, and another value.
    vec4 middle;
    vec4 broad;
};

// Returns noise from -1 to 1 that repeats every `period` metres, filtered over `blur` metres.
vec4 noise_at(vec2 place, float period, float blur) {
#if NOISE
    return (textureLod(u_noise, place / period, log2(blur * NOISE_SIDE / period)) - 128.0 / 255.0) * 2.0;
#else
    return vec4(0.0);
#endif
}

// Returns everything about the land at a place except its noise, which add_noise() fills in.
Land land_at(vec2 place, float blur) {
    land_elevation = 0.0;
    Land land = Land(-1.0, false, vec3(0.0, 0.0, 1.0), 1.0, 0.0, cover_at(place, blur), 0.0, 0.0, vec4(0.0),
                     vec4(0.0), vec4(0.0));
#if COVER
    land.town = street_weight(place);
    float unbuilt = max(1.0 - dot(land.cover.built, vec4(1.0)), 0.01);
    land.mown =
        min(land.cover.green.x / unbuilt +
                smoothstep(0.01, 0.08, land.town) * (1.0 - min(land.cover.green.y + land.cover.green.z, 1.0)),
            1.0);
#endif
#if RELIEF || WATER
    vec3 where = find_in_terrain(place).xyz;
    vec2 heights = heights_at(where);
    land_elevation = heights.r;
    land.water_depth = heights.g;
#endif
#if RELIEF
    vec4 relief = textureLod(u_relief, where, 0.0);
    vec3 signs = (relief.xyw * 255.0 - 128.0) / 127.0;
    land.normal = vec3(signs.xy, sqrt(max(1.0 - dot(signs.xy, signs.xy), 0.004)));
    land.sky = relief.z;
    land.hollow = signs.z;
#endif
#if WATER
    land.is_wet = land.cover.mapped > 0.0 ? land.cover.inside.x > 0.0 : land.water_depth > 0.0;
#if CUT
    land.is_wet = land.is_wet && land.cover.built.y + land.cover.built.z < 0.5 || land.cover.inside.x > 0.0;
#endif
#endif
    return land;
}

// This rotation keeps the middle scale of noise from lining up with the other two.
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

void add_noise(inout Land land, vec2 place, float blur) {
    land.fine = noise_at(place + u_anchor, NOISE_PERIODS.x, blur);
    land.middle = noise_at(TURN * (place + u_anchor), NOISE_PERIODS.y, blur);
    land.broad = noise_at(place + u_anchor, NOISE_PERIODS.z, blur);
}

// Returns a slope made of noise, which stands in for the small crags and gullies that coarse data lacks.
vec2 missing_slope(Land land) {
    vec2 fractions = smoothstep(vec2(2.0, 25.0), vec2(30.0, 90.0), vec2(u_data_cell));
    return fractions.x * (0.5 * land.fine.yz + 1.1 * land.middle.yz * TURN) +
           1.7 * fractions.y * land.broad.yz;
}

float ramp(float value, vec2 start_and_gain) {
    return smoothstep(0.0, 1.0, (value - start_and_gain.x) * start_and_gain.y);
}

// Returns the component of `values` that `choice` names, counting from 1, or else 0.
float chosen(vec4 values, int choice) {
    return choice == 1   ? values.x
           : choice == 2 ? values.y
           : choice == 3 ? values.z
           : choice == 4 ? values.w
                         : 0.0;
}

// Returns a layer's weight. `site` holds the elevation, the normal's z and the threshold of patches, all with
// noise. The weight is taken from `rest`, and the part of it that a rule gives is taken from `open` too.
float weigh(int kind, vec4 ramps, vec3 site, vec4 mask, vec4 built, vec4 green, inout float open,
            inout float rest) {
    int rule = kind & 7;
    int channel = kind >> 3 & 7;
    float high = channel > 0 ? chosen(mask, channel) : ramp(site.x, ramps.xy);
    float steep = ramp(site.y, ramps.zw);
    float fraction = chosen(vec4(high, steep, max(high, steep), high * steep), rule);
    // In nature, a layer that covers half of the ground does so in patches, not as an even blend.
    float patchy =
        mix(fraction, clamp(0.5 + 2.5 * (fraction - site.z), 0.0, 1.0), 0.8 * min(u_ragged.y, 1.0));
    float ruled = rule > 0 ? open * patchy : 0.0;
    float weight = min(ruled + chosen(built, kind >> 6) + chosen(green, (kind >> 6) - 4), rest);
    open -= ruled;
    rest -= weight;
    return weight;
}

// Finds the weight of each layer. Each covers a fraction of those below it, so the weights sum to 1.
void weigh_layers(Land land, vec2 place, out float weights[LAYERS]) {
    float patches = land.broad.x + 0.6 * land.middle.x + 0.25 * land.fine.x;
    // Snow and scree reach lower in gullies.
    float elevation = land_elevation + u_ragged.x * (1.2 * patches + 0.9 * land.hollow);
    float steepness = 1.0 - land.normal.z;
    float threshold = clamp(0.5 + 0.55 * (land.middle.x + land.fine.w + land.broad.x), 0.2, 0.8);
    float level = 1.0 - steepness * (1.0 + u_ragged.y * (0.7 * (land.broad.w + land.middle.w) +
                                                         0.35 * land.fine.w - 0.5 * land.hollow));

    vec4 built = land.cover.built;
    vec4 green = land.cover.green;
    float open = max(1.0 - dot(built + green, vec4(1.0)), 0.0);
#if COVER
    // In a dense town, land that no map claims is taken for yards and pavements.
    float town = open * smoothstep(0.8, 0.86, land.town + 0.12 * land.middle.w - 1.5 * steepness);
    built.z += town + built.w;
    open -= town;
#endif
    built = land.is_wet ? vec4(1.0, 0.0, 0.0, 0.0) : built;
    green = land.is_wet ? vec4(0.0, 0.0, 0.0, 1.0) : vec4(green.xyz, green.w + built.x);
    open = land.is_wet ? 0.0 : open;
#if MASK
    vec4 mask = textureLod(u_mask, place * u_mask_window.xy + u_mask_window.zw, 0.0);
#else
    vec4 mask = vec4(0.0);
#endif

    // Rules share out the open land, from the top layer down. Cover that no layer claims goes to the lowest.
    float rest = 1.0;
    vec3 site = vec3(elevation, level, threshold);
    FOR_UPPER_LAYERS(weights[i] = weigh(KINDS[i], u_layer_ramps[i], site, mask, built, green, open, rest))
    weights[0] = rest;
}

// Returns a factor for the grass layer's colour: lush or dry, mown or wild, and dark where forest would
// stand.
vec3 grass_tint(Land land) {
    vec4 green = land.cover.green;
    float dry = 0.8 * land.broad.w + 0.7 * land.middle.x + 0.5 * land.fine.x - 0.5 * land.hollow;
    float alpine = smoothstep(0.85, 1.15, land_elevation / u_tree_line + 0.2 * land.broad.x);
    vec3 wild = vec3(1.0) + (dry + alpine) * vec3(0.4, 0.15, 0.2);
    float wooded = smoothstep(20.0, 60.0, u_data_cell) * (1.0 - alpine) *
                   smoothstep(0.0, 0.35,
                              land.broad.x + 0.5 * land.middle.w + 0.5 * land.hollow +
                                  min(3.5 * (1.0 - land.normal.z), 0.45));
    wild *= mix(vec3(1.0), vec3(0.36, 0.48, 0.5) * (1.0 + 0.5 * land.middle.y + 0.4 * land.fine.w),
                max(wooded * (1.0 - green.y), green.z));
    vec3 lawn =
        vec3(0.86, 1.02, 0.86) * (vec3(1.0) + (land.fine.x + 0.6 * land.middle.x) * vec3(0.34, 0.18, 0.1));
#if COVER && !RELIEF && !CUT
    // Nothing is known of the land beyond a map with no terrain, so it is left pale and plain.
    wild = mix(vec3(1.55, 1.25, 2.5) * (1.0 + 0.12 * dry), wild,
               max(green.y + green.z, 0.5 * land.cover.mapped));
    lawn = mix(wild, lawn, land.cover.mapped);
#elif CUT
    // Unmapped land away from the buildings may well be a river or a field, so it is not made a lawn.
    float known = min(green.x + green.y + green.z + 0.6 * smoothstep(0.0, 0.6, land.town), 1.0);
    vec3 neutral = vec3(1.6, 1.25, 2.7) * (1.0 + 0.2 * dry);
    wild = mix(neutral, wild, known);
    lawn = mix(neutral, lawn, known);
#endif
    return max(mix(vec3(1.0), mix(wild, lawn, land.mown), u_ground_variation * u_grass_is_base), 0.0);
}

// Returns the aerial photograph's colour, which is transparent outside it.
vec4 photo_at(vec2 place, float blur) {
#if PHOTO
    vec2 where = place * u_photo_window.xy + u_photo_window.zw;
    return where == clamp(where, 0.0, 1.0) ? textureLod(u_photo, where, log2(blur / u_photo_style.x))
                                           : vec4(0.0);
#else
    return vec4(0.0);
#endif
}

// Returns the albedo tinted by the photograph or replaced by it, never both. A replacement is desaturated,
// since a camera has already raised its saturation and the tone map would do so again.
vec3 with_photo(vec3 albedo, vec4 photo) {
#if PHOTO
    vec3 own = u_photo_style.z * mix(vec3(dot(photo.rgb, REC709_LUMINANCE)), photo.rgb, PHOTO_SATURATION);
    return mix(albedo, mix(own, photo.rgb * albedo, u_photo_style.y), photo.a);
#else
    return albedo;
#endif
}

// Returns the fraction of grass that the photograph allows. Where it replaces the layers, only what is green
// in it is grass.
float grass_in(vec4 photo) {
#if PHOTO
    float green = smoothstep(0.95, 1.15, photo.g / max(max(photo.r, 1.15 * photo.b), 1e-4));
    return mix(1.0, green, photo.a * (1.0 - u_photo_style.y));
#else
    return 1.0;
#endif
}
#endif
