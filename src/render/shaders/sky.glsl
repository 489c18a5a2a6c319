// This file supplies the sky as a backdrop, as a light and as haze: see Daylight.
#include "constants.glsl"
#include "hash.glsl"
#include "view.glsl"

uniform sampler2D u_sky;
HOT vec3 u_sky_irradiance[9];
HOT vec3 u_sun;
HOT vec3 u_sun_centre;  // The unit vector toward the centre of the sun's disc.
HOT vec2 u_sun_bearing;
uniform float u_sun_radius;  // The sun's angular radius, in radians.
HOT vec3 u_haze;  // The haze's density per metre, the z of its base, and its scale height in metres.
uniform float u_stars;
uniform sampler2D u_panorama;
uniform vec2 u_panorama_style;  // The bearing of the panorama's middle in turns, and its gain.

// The side of u_sky, in texels, which sky_textures.cpp repeats.
const float SKY_SIDE = 128.0;

// The brightness of the sun's disc and of its halo, as multiples of u_sun.
const float SUN_DISC_GAIN = 20.0;
const float SUN_HALO_GAIN = 3.0;

// Returns the sky's radiance in a direction. Below the horizon it returns the horizon's colour, which is what
// distant ground fades to.
vec3 sky_radiance(vec3 direction) {
    float toward_sun =
        dot(direction.xy, u_sun_bearing) * inversesqrt(dot(direction.xy, direction.xy) + 1e-12);
    vec2 where = sqrt(max(vec2(0.5 - 0.5 * toward_sun, direction.z), 0.0));
    // The table is fine enough that picking between neighbours at random does as well as filtering.
    return textureLod(u_sky, (where * (SKY_SIDE - 1.0) + pixel_noise()) / SKY_SIDE, 0.0).rgb;
}

// Dims a bright sky as a photographer's graduated filter does. This keeps the colours around a low sun, where
// the sky is many times brighter than the site. It dims only what the camera sees of the sky, never its
// light.
vec3 without_glare(vec3 sky) {
    float peak = max(sky.r, sky.b);
    return sky * inversesqrt(1.0 + 0.45 * peak * sqrt(peak));
}

// Returns the light of the sun's disc and halo. The disc is far dimmer than the real one, whose edge would
// stay jagged however many samples were averaged.
vec3 sun_disc(vec3 direction) {
    float radii = length(direction - u_sun_centre) / u_sun_radius;
    return u_sun *
           (SUN_DISC_GAIN * (1.0 - smoothstep(0.9, 1.1, radii)) + SUN_HALO_GAIN / (1.0 + radii * radii));
}

// Returns the light of the stars, at most one in each cell of a grid over the sky. None is narrower than a
// pixel, whose angle is `pixel` radians.
vec3 stars(vec3 direction, float pixel) {
    const float CELLS = 70.0;
    vec2 place = direction.xy * (CELLS / (1.0 + abs(direction.z)));
    ivec2 cell = ivec2(floor(place));
    vec4 dice = hash(uint(cell.x * HASH_PRIME_A + cell.y * HASH_PRIME_B));
    float radius = clamp(0.6 * pixel * CELLS, 0.012, 0.12);
    float away = distance(fract(place), 0.2 + 0.6 * dice.xy) / radius;
    float brightness = 0.012 + 0.5 * pow(dice.z, 14.0);
    return mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.85, 0.7), dice.w) *
           (u_stars * brightness * exp(-2.0 * away * away) * smoothstep(0.02, 0.25, direction.z));
}

// Returns what the camera sees where there is nothing else: the panorama, or `air` and the sun.
vec3 backdrop(vec3 direction, vec3 air) {
#if PANORAMA
    vec2 where =
        vec2(atan(direction.x, direction.y), acos(clamp(direction.z, -1.0, 1.0))) / vec2(TWO_PI, 3.1415927);
    return u_panorama_style.y *
           textureLod(u_panorama, vec2(where.x + 0.5 - u_panorama_style.x, where.y), 0.0).rgb;
#else
    return air + sun_disc(direction);
#endif
}

// Returns the sky's irradiance on a surface with normal `n`, from nine spherical harmonics. See Ramamoorthi
// and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001).
vec3 sky_irradiance(vec3 n) {
    vec3 sum = u_sky_irradiance[0] + u_sky_irradiance[1] * n.x + u_sky_irradiance[2] * n.y +
               u_sky_irradiance[3] * n.z + u_sky_irradiance[4] * (n.x * n.y) +
               u_sky_irradiance[5] * (n.y * n.z) + u_sky_irradiance[6] * (n.x * n.z) +
               u_sky_irradiance[7] * (n.z * n.z) + u_sky_irradiance[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0);
}

// Returns the transmittance from a point to the eye, through air that thins with height. It falls more slowly
// at first than in real haze, and faster later, which keeps the site crisp against its backdrop.
vec3 clearness(vec3 eye, vec3 point) {
    float low = max(min(eye.z, point.z) - u_haze.y, 0.0) / u_haze.z;
    float climb = max(abs(eye.z - point.z) / u_haze.z, 0.01);
    float air = u_haze.x * distance(eye, point) * exp(-low) * (1.0 - exp(-climb)) / climb;
#if RELIEF
    return exp(-air * (vec3(0.4, 0.6, 1.05) + air));  // Far hills turn blue.
#else
    return vec3(exp(-air * (0.3 + air)));
#endif
}
