// This shader writes a material to the G-buffer for each pixel where the ground, or water, is the nearest
// thing.
#include "land.glsl"
#include "layer_detail.glsl"
#include "packing.glsl"
#include "view.glsl"

uniform sampler2D u_paint;
uniform usampler2D u_terrain_depths;
HOT vec4 u_water;  // The colour of deep water, and its extinction per metre.
HOT vec4 u_waves;  // The waves' steepness, the wind's direction (yz), and the time.
HOT float u_translucency;
uniform vec4 u_layer_key[LAYERS];  // The false colour that shows each layer's weight.

out uvec4 o_surface;

// The three trains of waves repeat after these distances, in metres.
const vec3 WAVE_PERIODS = vec3(9.0, 53.0, 1300.0);

// The refractive index of water.
const float WATER_IOR = 1.33;

// The relative extinction of red, green and blue light in water.
const vec3 WATER_ABSORPTION = vec3(1.9, 0.8, 0.75);

// A layer with at least this much blue in its mean colour is taken for snow.
const float SNOW_ALBEDO = 0.7;

const vec3 KERB_ALBEDO = vec3(0.42);

// Fills in the land's three scales of noise. Water uses the same three reads for three trains of waves.
void add_noise_or_waves(inout Land land, vec2 place, float blur) {
#if WATER
    vec2 world = place + u_anchor;
    vec2 along = vec2(dot(world, u_waves.yz), 0.55 * dot(world, vec2(-u_waves.z, u_waves.y)));
    vec3 periods = land.is_wet ? WAVE_PERIODS : NOISE_PERIODS;
    land.fine = noise_at(land.is_wet ? along - vec2(0.5, 0.1) * u_waves.w : world, periods.x, blur);
    land.middle = noise_at(land.is_wet ? along - vec2(1.2, -0.2) * u_waves.w : TURN * world, periods.y, blur);
    land.broad = noise_at(land.is_wet ? along : world, periods.z, blur);
#else
    add_noise(land, place, blur);
#endif
}

// Returns the normal of water that is `depth` metres deep. Gusts roughen it in patches, and shores shelter
// it.
vec3 wave_normal(Land land, float depth) {
    float wind = u_waves.x * (0.55 + 0.45 * smoothstep(0.0, 8.0, depth)) * (1.0 + 0.7 * land.broad.x);
    vec2 slope =
        wind * (0.07 * land.fine.yz + 0.10 * land.middle.yz + 0.012 * land.broad.yz) * vec2(1.0, 0.55);
    return normalize(vec3(u_waves.yz * slope.x + vec2(-u_waves.z, u_waves.y) * slope.y, 1.0));
}

#if RIPPLES
uniform vec4 u_ripples[RIPPLES];  // Each ripple's centre, 1 / its reach, and its age from 0 to 1.

// Returns the slope (xy) of rings that run outward behind a front and flatten with age, and the foam on their
// crests (z).
vec3 ripples_at(vec2 place, float blur) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < RIPPLES; ++i) {
        vec2 away = (place - u_ripples[i].xy) * u_ripples[i].z;
        float age = u_ripples[i].w;
        float behind = age - length(away);
        float height = smoothstep(0.0, 0.05, behind) * exp(-5.0 * max(behind, 0.0)) * (1.0 - age) *
                       (1.0 - smoothstep(0.03, 0.1, blur * u_ripples[i].z));
        float wave = sin(46.0 * behind);
        sum += height * vec3(normalize(away + 1e-6) * (0.6 * wave), smoothstep(0.2, 1.0, wave));
    }
    return sum;
}
#endif

// Returns a layer's colour and roughness with the ground's mottle on it. Nothing stains snow.
vec4 stained(vec4 layer, float mottle) {
    return vec4(layer.rgb * (layer.b < SNOW_ALBEDO ? mottle : 1.0), layer.a);
}

void draw_pixel() {
    vec3 origin = ray_origin(gl_FragCoord.xy);
    vec3 direction = ray_direction(gl_FragCoord.xy);
#if RELIEF
    float depth = uintBitsToFloat(texelFetch(u_terrain_depths, ivec2(gl_FragCoord.xy), 0).x);
#else
    float depth = depth_of_level_ground(origin, direction);
#endif
    if (depth == 0.0) {
        discard;
    }
    vec2 place = origin.xy + direction.xy * depth;
    vec3 sight = normalize(direction);
    float pixel = metres_per_pixel(depth);
    float random = pixel_noise();

    // The filter's width lies between a pixel's width and its length on the ground. The random number dithers
    // one mipmap level into the next.
    Land land = land_at(place, pixel * inversesqrt(max(abs(sight.z), 0.05)));
    float blur = pixel * inversesqrt(max(abs(dot(sight, land.normal)), 0.02)) * (0.6 + 0.6 * random);
    add_noise_or_waves(land, place, blur);
    float weights[LAYERS];
    weigh_layers(land, place, weights);

    vec3 tint = grass_tint(land);
    vec4 material = weights[0] * u_layer_mean[0] * vec4(tint, 1.0);
    float mottle = 1.0 + u_ground_variation * mix(0.07, 0.3, smoothstep(0.02, 0.15, 1.0 - land.normal.z)) *
                             (land.middle.x + land.middle.w + land.fine.x + land.broad.x);
    FOR_UPPER_LAYERS(material += weights[i] * stained(u_layer_mean[i], mottle))
    float rugged = u_ground_variation * min(3.2 * (1.0 - land.normal.z), 0.46) * (1.0 - 0.45 * weights[0]);
    vec3 normal = normalize(land.normal - vec3(rugged * missing_slope(land), 0.0));
    vec3 point = vec3(place + u_anchor, land_elevation);

#if WATER
    float water_depth = land.cover.mapped > 0.0 ? max(land.water_depth, min(0.3 * land.cover.inside.x, 0.8))
                                                : land.water_depth;
    vec3 surface_normal = wave_normal(land, water_depth);
#if RIPPLES
    vec3 rings = ripples_at(place, blur);
    surface_normal = normalize(surface_normal + vec3(rings.xy, 0.0));
#endif
    vec3 bent = refract(sight, surface_normal, 1.0 / WATER_IOR);
    float path = land.is_wet ? water_depth / max(-bent.z, 0.3) : 0.0;
    point += bent * path;
#endif
#if DETAIL
    add_detail(land, weights, point, blur, random, material, normal, tint);
#endif
#if PAINT
    vec4 paint = texelFetch(u_paint, ivec2(gl_FragCoord.xy), 0);
    material.rgb = material.rgb * (1.0 - paint.a) + paint.rgb;
#endif
#if COVER && !DECORATED
    // A kerb is drawn as a line of pale stone just outside the road's edge.
    float kerb = land.cover.mapped * u_ground_variation * (1.0 - smoothstep(0.1, 0.5, pixel)) *
                 step(land.cover.inside.x, -0.5);
    material.rgb = mix(material.rgb, KERB_ALBEDO,
                       kerb * clamp((0.09 - abs(land.cover.inside.y + 0.08)) / pixel + 0.3, 0.0, 0.8));
#endif
    material.rgb = with_photo(material.rgb, photo_at(place, blur));
#if SHOW_WEIGHTS
    material.rgb = vec3(0.0);
    for (int i = 0; i < LAYERS; ++i) {
        material.rgb += weights[i] * u_layer_key[i].rgb;
    }
#endif

    uint kind = GROUND;
#if WATER
    // Red fades first. Waves too small for a pixel make the surface rough instead.
    vec3 through = exp(-u_water.w * (path + water_depth) * WATER_ABSORPTION);
    float roughness = 0.06 + min(u_waves.x, 1.5) * 0.17 * smoothstep(-6.0, 2.5, log2(blur));
    material = land.is_wet ? vec4(mix(u_water.rgb, 0.45 * material.rgb, through), roughness) : material;
#if RIPPLES
    material.rgb += land.is_wet ? 0.3 * rings.z : 0.0;
#endif
    normal = land.is_wet ? surface_normal : normal;
    kind = land.is_wet ? WATER_SURFACE : GROUND;
#endif
    // At a glancing angle, grass too far away for blades shows their tips, which shine against the sun as
    // well.
    float tips = land.is_wet ? 0.0
                             : weights[0] * (1.0 - land.cover.green.z) *
                                   (1.0 - smoothstep(0.0, 0.22, abs(dot(sight, land.normal))));
    o_surface = uvec4(floatBitsToUint(depth),
                      pack_normal(normal) | pack_top_byte(0.6 * u_translucency * u_grass_is_base * tips),
                      pack_albedo(material.rgb) | pack_top_byte(clamp(material.a, 0.05, 1.0)),
                      kind | pack_top_byte(land.sky));
}

#include "screen.glsl"
