// This file sways grass and trees in the wind.
#include "constants.glsl"

uniform vec4 u_wind;  // The direction in which the wind blows (xy), its strength, and its phase.

// Returns how far the wind bends a plant, in radians: gusts that travel downwind, and the plant's own
// flutter, whose phase is `own` turns.
vec2 sway_at(vec2 place, float own) {
    vec2 aside = vec2(-u_wind.y, u_wind.x);
    float downwind = dot(place, u_wind.xy);
    float front = 0.45 * downwind + 1.7 * sin(0.21 * dot(place, aside) + 0.11 * downwind);
    float gust = 0.5 + 0.5 * sin(front - u_wind.w);
    float flutter = sin(2.0 * u_wind.w + TWO_PI * own);
    return u_wind.z *
           (u_wind.xy * (0.12 + 0.65 * gust * gust + 0.08 * flutter) + aside * (0.12 * flutter * gust));
}
