// This shader measures horizon-based ambient occlusion. It walks outward over the height maps to find the
// horizon in a few directions. Each pixel of a 4 x 4 block takes different directions, and the blur then
// averages the block.
#include "cascades.glsl"
#include "lattice.glsl"
#include "surface.glsl"

uniform sampler2DArray u_maps;
uniform float u_radius;
uniform vec3 u_to_sun;

// The output is the depth, the packed normal, and two floats: the fractions of visible sky and bounced
// sunlight.
out uvec4 o_occlusion;

const int DIRECTIONS = 2;
const int STEPS = 9;

// This step of the R2 sequence varies the distances that are read from one sample to the next.
const float INVERSE_PLASTIC_NUMBER = 0.754878;

// A tree's crown is spared this fraction of its occlusion.
const float CROWN_OPENNESS = 0.6;

// Returns the tangents of three altitudes along a heading: the horizon's, then those of the lower and upper
// edges of whatever hangs above it. The first read is `first` metres away, and each later one `growth` times
// as far.
vec3 horizon(Cascade cascade, vec4 window, vec3 from, vec2 heading, float first, float growth) {
    vec2 start = from.xy * window.xy + window.zw;
    vec2 stride = heading * window.xy;
    float own_depth = from.z * u_map_depth.x + u_map_depth.y;
    float range = first;
    vec3 slopes = vec3(0.0, 1e3, 0.0);
    for (int i = 0; i < STEPS; ++i) {
        vec2 span = textureLod(u_maps, vec3(start + stride * range, cascade.layer), 0.0).rg;
        float top = (own_depth - span.x) / range;
        float bottom = (own_depth + span.y) / range;
        slopes = min(top, bottom) > 0.0 ? vec3(slopes.x, min(slopes.y, bottom), max(slopes.z, top))
                                        : vec3(max(slopes.x, top), slopes.yz);
        range *= growth;
    }
    // A wall stands half a step before the sample that met it, on average, and an overhang ends half a step
    // after.
    slopes *= vec3(1.0, 1.0 / growth, 1.0) * sqrt(growth);
    slopes.y = max(slopes.x, slopes.y);
    slopes.z = max(slopes.y, slopes.z);
    return slopes / -u_map_depth.x;
}

// Returns the cosine-weighted fraction of a slice of sky that lies above each slope.
vec3 share_above(vec3 slopes, bool is_wall) {
    vec3 cos_squared = 1.0 / (1.0 + slopes * slopes);
    return is_wall ? 1.0 - (atan(slopes) + slopes * cos_squared) * (2.0 / PI) : cos_squared;
}

void draw_pixel() {
    Surface s = read_surface(min(pixel_of(gl_FragCoord.xy), vec2(textureSize(u_surfaces, 0)) - 0.5));
    vec4 window;
    Cascade cascade = cascade_at(surface_depth, window);
    float texel = max(cascade.texel.x, cascade.texel.y);
    bool is_wall = s.is_building && abs(s.normal.z) < 0.5;
    vec3 from = surface_position + vec3(s.is_building ? s.normal.xy * texel : vec2(0.0),
                                  0.02 + 0.05 * metres_per_pixel(surface_depth));

    ivec2 cell = picture_pixel() & 3;
    float slot = float((cell.x * 4 + cell.y * 5 + (cell.y >> 1) * 8) & 15);
    float turn = (slot + fract(0.5 + INVERSE_GOLDEN_RATIO * float(u_sample))) / 16.0;
    float nearest = max(1.5 * texel, 0.4);
    float growth = pow(max(u_radius / nearest, 1.0), 1.0 / float(STEPS));

    vec2 sum = vec2(0.0);
    for (int i = 0; i < DIRECTIONS; ++i) {
        // Level surfaces look all around. Walls look ahead, most often along their normal.
        float fraction = (float(i) + turn) / float(DIRECTIONS);
        float aside = 2.0 * fraction - 1.0;
        vec2 heading = is_wall
                           ? s.normal.xy * sqrt(1.0 - aside * aside) + vec2(-s.normal.y, s.normal.x) * aside
                           : vec2(cos(2.0 * PI * fraction), sin(2.0 * PI * fraction));
        float offset = fract(slot * 0.4375 + 0.5 * float(i) + INVERSE_PLASTIC_NUMBER * float(u_sample));
        vec3 slopes = horizon(cascade, window, from, heading, nearest * pow(growth, offset), growth);
        vec3 above = share_above(slopes, is_wall);

        // The horizon is taken for a wall that faces this point. Sunlight on it is limited by its bearing,
        // and in a narrow street by what can enter from above.
        float facing = max(-dot(heading, u_to_sun.xy), 0.0);
        sum += vec2(above.x - above.y + above.z,
                    (1.0 - above.x) * min(facing, max(u_to_sun.z, 0.0) / max(slopes.x, 1e-3)));
    }
    // A crown's own shade is in its leaves already, and light filters down through it.
    sum = s.is_tree ? vec2(mix(sum.x, float(DIRECTIONS), CROWN_OPENNESS), 0.0) : sum;
    o_occlusion = uvec4(floatBitsToUint(surface_depth),
                        s.is_building ? surface_bits.y
                        : s.is_plant  ? PACKED_UP | ~LOW_24
                                      : PACKED_UP,
                        floatBitsToUint(sum / float(DIRECTIONS)));
}

#include "screen.glsl"
