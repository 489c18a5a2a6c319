// This shader finds what a wall reflects in place of the sky, by screen-space ray marching through the
// prepass, and falls back on a probe. It writes that light premultiplied by its weight, then the weight. See
// GlassPass.
#include "sky.glsl"
#include "surface.glsl"

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform sampler2D u_light;
uniform int u_steps;
uniform usampler2D u_probe;  // A G-buffer of five cube faces in a row: the four sides, then the bottom.
uniform vec3 u_probe_place;
uniform vec3 u_site_low;
uniform vec3 u_site_high;
uniform vec3 u_town_light;

out vec4 o_mirrored;

const float MAX_RAY_M = 600.0;

// A ray hits what is drawn if it passes no further than this behind it.
const float THICKNESS_M = 25.0;

// A hit is refined by this many steps of bisection.
const int REFINEMENTS = 4;

// Brighter light in the prepass is clamped.
const float MAX_MIRRORED_LIGHT = 4.0;

// Hits give way to the probe over this fraction of the picture, at its edges.
const float BORDER_FADE = 0.04;

// Returns what the probe sees along a ray, corrected for parallax against the site's box and premultiplied by
// its weight. The probe has no shadows, so it gets half of the sun everywhere.
vec4 probed(vec3 from, vec3 direction) {
    vec3 exits = (mix(u_site_low, u_site_high, step(0.0, direction)) - from) / (direction + 1e-9);
    vec3 aim = from + direction * max(min(exits.x, min(exits.y, exits.z)), 0.0) - u_probe_place;
    vec3 size = abs(aim);
    vec4 face = size.y > size.x ? vec4(aim.x * sign(aim.y), aim.z, size.y, aim.y > 0.0 ? 0.0 : 2.0)
                                : vec4(-aim.y * sign(aim.x), aim.z, size.x, aim.x > 0.0 ? 1.0 : 3.0);
    face = -aim.z > face.z ? vec4(aim.xy, size.z, 4.0) : face;
    vec2 where = clamp(0.5 + 0.5 * face.xy / face.z, 0.0, 0.999);
    uvec4 bits =
        texelFetch(u_probe, ivec2((where + vec2(face.w, 0.0)) * float(textureSize(u_probe, 0).y)), 0);
    vec3 normal = unpack_normal(bits.y);
    vec3 light = unpack_albedo(bits.z) *
                     (0.5 * u_sun * max(dot(normal, u_sun_centre), 0.0) + sky_irradiance(normal)) / PI +
                 u_town_light;
    return bits.x != 0u && aim.z < face.z ? 0.7 * vec4(light, 1.0) : vec4(0.0);
}

// Returns where a point of the ray falls in the prepass (xy, from 0 to 1), and how far it lies behind what is
// drawn there.
vec3 behind(vec4 clip, float depth) {
    vec2 where = 0.5 + 0.5 * clip.xy / clip.w;
    uint bits = texelFetch(u_surfaces, ivec2(clamp(where, 0.0, 0.9999) / u_picture_texel), 0).x;
    return vec3(where, bits == 0u ? -1.0 : depth - uintBitsToFloat(bits));
}

void draw_pixel() {
    Surface s = read_surface(gl_FragCoord.xy);
    vec3 direction = reflect(normalize(ray_direction(gl_FragCoord.xy)), s.normal);
    vec3 from = surface_position + s.normal * (1.5 * metres_per_pixel(surface_depth));
    vec4 clip = u_clip_from_tile * vec4(from, 1.0);
    vec4 clip_step = u_clip_from_tile * vec4(direction, 0.0);
    vec2 depths = vec2(dot(u_depth_from_tile, vec4(from, 1.0)), dot(u_depth_from_tile.xyz, direction));

    // The ray ends at the ground, or before it passes the camera. Its steps lengthen as it goes.
    float to_ground = direction.z < -1e-3 ? max(from.z - ground_z(from.xy), 0.0) / -direction.z : 1e9;
    float reach = min(min(to_ground, MAX_RAY_M), depths.y < 0.0 ? 0.9 * depths.x / -depths.y : 1e9);
    bool mirrors = s.is_building && unpack_top_byte(surface_bits.z) < MAX_MIRROR_ROUGHNESS;
    vec2 span = vec2(0.0);
    bool met = false;
    for (int i = 1; i <= u_steps && mirrors && !met; ++i) {
        float fraction = float(i) / float(u_steps);
        span = vec2(span.y, reach * fraction * fraction);
        float gap = behind(clip + clip_step * span.y, depths.x + depths.y * span.y).z;
        met = gap > 0.0 && gap < THICKNESS_M + span.y - span.x;
    }
    for (int i = 0; i < REFINEMENTS && met; ++i) {
        float middle = 0.5 * (span.x + span.y);
        span = behind(clip + clip_step * middle, depths.x + depths.y * middle).z > 0.0 ? vec2(span.x, middle)
                                                                                       : vec2(middle, span.y);
    }
    vec3 found = behind(clip + clip_step * span.y, depths.x + depths.y * span.y);
    vec2 margins = 0.5 - abs(found.xy - 0.5);
    float trust = met || reach == to_ground && found.z < THICKNESS_M
                      ? smoothstep(0.0, BORDER_FADE, min(margins.x, margins.y))
                      : 0.0;
    o_mirrored = s.is_building
                     ? mix(probed(from, direction),
                           vec4(min(textureLod(u_light, found.xy, 0.0).rgb, MAX_MIRRORED_LIGHT), 1.0), trust)
                     : vec4(0.0);
}

#include "screen.glsl"
