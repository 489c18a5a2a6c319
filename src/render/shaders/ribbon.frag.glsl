// This shader paints a way's markings, ballast and rails. With RAISED it writes the whole surface to the
// G-buffer. Otherwise it writes only the paint, premultiplied by its coverage, for the ground to read.
#include "packing.glsl"
#include "stripes.glsl"

uniform sampler2D u_noise;

in vec4 v_normal_depth;
in vec4 v_place;
flat in uvec4 v_code;
#if RAISED
uniform vec3 u_asphalt;
uniform vec3 u_flags;
uniform vec3 u_grass;

layout(location = 0) out uvec4 o_surface;
#if EMISSION
layout(location = 1) out vec4 o_emission;
#endif
#else
uniform usampler2D u_terrain_depths;

out vec4 o_paint;
#endif

// These are the values of RibbonPart, Paving and Marking.
const uint SURFACE = 0u;
const uint MASONRY = 2u;
const uint BANK = 3u;
const uint FLAGS = 1u;
const uint BALLAST = 2u;
const uint LANES = 1u;
const uint ONE_WAY = 2u;
const uint YELLOW_CENTRE = 3u;
const uint ZEBRA = 4u;
const uint RAILS = 5u;
const uint TRAM_RAILS = 6u;
const uint BAYS = 7u;

const vec3 WHITE_PAINT = vec3(0.62);
const vec3 YELLOW_PAINT = vec3(0.62, 0.42, 0.06);
const vec3 BALLAST_ALBEDO = vec3(0.19, 0.155, 0.13);
const float HALF_GAUGE_M = 0.75;

void lay(inout vec4 paint, vec3 albedo, float coverage) {
    paint = mix(paint, vec4(albedo, 1.0), coverage);
}

vec4 paint_at(vec2 place, vec2 blur, vec4 noise) {
    uint marking = v_code.z;
    float half_width = v_place.z - v_place.w;
    float aside = abs(place.x);
    vec4 paint = vec4(0.0);
    lay(paint, BALLAST_ALBEDO * (1.0 + 0.5 * noise.x),
        v_code.y == BALLAST ? band(place.x + 0.3 * noise.w, blur.x, -v_place.z - 0.3, v_place.z + 0.3) : 0.0);
    if (marking == RAILS || marking == TRAM_RAILS) {
        float bed = marking == RAILS ? band(place.x, blur.x, -1.3, 1.3) : 0.0;
        lay(paint, vec3(0.11, 0.075, 0.052), 0.6 * bed);
        lay(paint, vec3(0.27, 0.24, 0.21), bed * stripes(place.y, blur.y, 0.62, 0.26));
        float rails = band(place.x, blur.x, HALF_GAUGE_M - 0.08, HALF_GAUGE_M + 0.08) +
                      band(place.x, blur.x, -HALF_GAUGE_M - 0.08, -HALF_GAUGE_M + 0.08);
        lay(paint, vec3(0.04, 0.03, 0.026), rails);
        lay(paint, vec3(0.4), band(aside, blur.x, HALF_GAUGE_M - 0.025, HALF_GAUGE_M + 0.025) * rails);
    }
    float wear = 0.85 + 0.3 * noise.w;
    if (marking >= LANES && marking <= YELLOW_CENTRE) {
        float lanes = float(v_code.w);
        float lane_width = 2.0 * half_width / lanes;
        float line = clamp(round((place.x + half_width) / lane_width), 1.0, lanes - 1.0);
        bool is_centre = marking != ONE_WAY && line == floor(0.5 * lanes);
        bool is_solid = is_centre && (lanes > 2.0 || marking == YELLOW_CENTRE);
        lay(paint, is_centre && marking == YELLOW_CENTRE ? YELLOW_PAINT : WHITE_PAINT,
            wear * band(place.x + half_width - line * lane_width, blur.x, -0.07, 0.07) *
                (is_solid ? 1.0 : stripes(place.y, blur.y, 8.0, 3.0)));
    }
    lay(paint, WHITE_PAINT,
        wear * (marking == ZEBRA ? band(place.x, blur.x, -half_width, half_width) *
                                       stripes(place.y + 0.7, blur.y, 1.0, 0.5)
                : marking == BAYS ? band(aside, blur.x, half_width - 0.05, half_width + 0.05)
                                  : 0.0));
    return paint;
}

void main() {
    vec2 place = v_place.xy;
    vec2 blur = max(fwidth(place), 1e-3);
    vec4 noise = 2.0 * texture(u_noise, place / 7.0) - 1.0;
    vec4 paint = paint_at(place, blur, noise);
#if RAISED
    float paved = v_code.y == FLAGS ? 1.0 : band(abs(place.x), blur.x, v_place.z - v_place.w, 1e3);
    vec3 top = mix(u_asphalt, u_flags, paved * step(0.01, v_place.w + float(v_code.y))) *
                   (1.0 + 0.1 * noise.x) * (1.0 - paint.a) +
               paint.rgb;
    float joints = v_code.x == MASONRY ? stripes(place.x, blur.x, 0.45, 0.04) : 0.0;
    vec3 side = v_code.x == BANK ? u_grass * (1.05 + 0.5 * noise.x) * vec3(1.15, 1.0, 0.9)
                                 : u_flags * (1.15 + 0.22 * noise.x - 0.4 * joints);
    o_surface = uvec4(floatBitsToUint(v_normal_depth.w), pack_normal(v_normal_depth.xyz),
                      pack_albedo(v_code.x == SURFACE ? top : side) | pack_top_byte(0.92),
                      NO_OWNER | pack_top_byte(1.0));
#if EMISSION
    o_emission = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#else
#if RELIEF
    // Paint behind a hill must not show on the hill.
    float ground = uintBitsToFloat(texelFetch(u_terrain_depths, ivec2(gl_FragCoord.xy), 0).x);
    paint *= step(v_normal_depth.w, 1.1 * ground + 3.0);
#endif
    o_paint = paint;
#endif
}
