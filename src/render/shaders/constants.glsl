// This file holds the mathematical constants that several shaders use.

const float PI = 3.14159265;
const float TWO_PI = 6.2831853;

// The multiples of this number, modulo 1, are evenly spread however many are taken.
const float INVERSE_GOLDEN_RATIO = 0.618034;

// The inverse golden ratio is here a 32-bit fraction, whose multiples wrap around by overflow.
const uint GOLDEN_STEP = 2654435769u;

// The R2 low-discrepancy sequence takes these steps, as 32-bit fractions. See Roberts, "The Unreasonable
// Effectiveness of Quasirandom Sequences" (2018).
const uint R2_STEP_X = 3242174889u;
const uint R2_STEP_Y = 2447445414u;

// Dividing by this turns the top 24 bits of such a fraction into a float, exactly.
const float TWO_TO_THE_24 = 16777216.0;

// ITU-R BT.709 gives red, green and blue these weights in luminance.
const vec3 REC709_LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
