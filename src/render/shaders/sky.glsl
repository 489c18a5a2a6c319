// The sky as a backdrop, as a light and as haze: see Daylight.
#include "hash.glsl"

uniform sampler2D u_sky;
HOT vec3 u_sky_irradiance[9];
HOT vec3 u_sun;
HOT vec3 u_sun_centre;
HOT vec2 u_sun_bearing;
uniform float u_sun_radius;
HOT vec3 u_haze;
uniform float u_stars;
uniform sampler2D u_panorama;
uniform vec2 u_panorama_style;  // The bearing of its middle in turns, and its gain.

// Below the horizon it gives the horizon's colour, which is what distant ground fades to.
vec3 sky_radiance(vec3 direction) {
    float toward_sun = dot(direction.xy, u_sun_bearing) * inversesqrt(dot(direction.xy, direction.xy) + 1e-12);
    vec2 where = sqrt(max(vec2(0.5 - 0.5 * toward_sun, direction.z), 0.0));
    vec2 size = vec2(textureSize(u_sky, 0));
    return textureLod(u_sky, (where * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// As a photographer's graduated filter does, this keeps the colours of the sky around a low sun, which is many
// times brighter than the site. It dims only what the camera sees of the sky, never its light.
vec3 without_glare(vec3 sky) {
    float peak = max(sky.r, sky.b);
    return sky * inversesqrt(1.0 + 0.45 * peak * sqrt(peak));
}

// Far dimmer than the real one, which would leave its edge jagged however many samples were averaged.
vec3 sun_disc(vec3 direction) {
    float radii = length(direction - u_sun_centre) / u_sun_radius;
    return u_sun * (20.0 * (1.0 - smoothstep(0.9, 1.1, radii)) + 3.0 / (1.0 + radii * radii));
}

// One at most in each cell of a grid over the sky. None is narrower than a pixel, whose angle is given.
vec3 stars(vec3 direction, float pixel) {
    const float CELLS = 70.0;
    vec2 place = direction.xy * (CELLS / (1.0 + abs(direction.z)));
    ivec2 cell = ivec2(floor(place));
    vec4 dice = hash(uint(cell.x * 7919 + cell.y * 104729));
    float radius = clamp(0.6 * pixel * CELLS, 0.012, 0.12);
    float away = distance(fract(place), 0.2 + 0.6 * dice.xy) / radius;
    float brightness = 0.012 + 0.5 * pow(dice.z, 14.0);
    return mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.85, 0.7), dice.w) * (u_stars * brightness * exp(-2.0 * away * away) * smoothstep(0.02, 0.25, direction.z));
}

// What the camera sees where there is nothing else.
vec3 backdrop(vec3 direction, vec3 air) {
#if PANORAMA
    vec2 where = vec2(atan(direction.x, direction.y), acos(clamp(direction.z, -1.0, 1.0))) / vec2(6.2831853, 3.1415927);
    return u_panorama_style.y * textureLod(u_panorama, vec2(where.x + 0.5 - u_panorama_style.x, where.y), 0.0).rgb;
#else
    return air + sun_disc(direction);
#endif
}

vec3 sky_irradiance(vec3 n) {
    vec3 sum = u_sky_irradiance[0] + u_sky_irradiance[1] * n.x + u_sky_irradiance[2] * n.y + u_sky_irradiance[3] * n.z +
               u_sky_irradiance[4] * (n.x * n.y) + u_sky_irradiance[5] * (n.y * n.z) + u_sky_irradiance[6] * (n.x * n.z) +
               u_sky_irradiance[7] * (n.z * n.z) + u_sky_irradiance[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0);
}

// The share of a point's light that reaches the eye, through air that thins with height. It falls more
// slowly at first than real haze does, and faster later, which keeps the site crisp against its backdrop.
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
