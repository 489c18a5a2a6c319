// This shader gathers one bounce of light by screen-space ray marching through the prepass. It writes the sum
// of the radiance that its rays meet and the number that meet anything, both over the number of rays.
#include "surface.glsl"

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform sampler2D u_light;
uniform float u_stride;  // The number of the prepass's pixels along the side of one of the target's.
uniform int u_ray_count;

out vec4 o_bounce;

const int STEPS = 10;
const float REACH_M = 70.0;

// Brighter light, such as a glint, is clamped.
const float MAX_BOUNCED_LIGHT = 2.0;

void draw_pixel() {
    Surface s = read_surface(min(floor(gl_FragCoord.xy * u_stride) + 0.5, 1.0 / u_picture_texel - 0.5));
    vec3 normal = s.is_building ? s.normal : vec3(0.0, 0.0, 1.0);
    float pixel = metres_per_pixel(surface_depth);
    vec4 from = vec4(surface_position + normal * (0.1 + 1.5 * pixel), 1.0);
    vec4 clip = u_clip_from_tile * from;
    float depth = dot(u_depth_from_tile, from);
    float random = pixel_noise();
    float first = max(0.5, 2.0 * pixel);
    float growth = pow(max(REACH_M / first, 2.0), 1.0 / float(STEPS));
    vec4 sum = vec4(0.0);
    for (int ray = 0; ray < u_ray_count && !s.is_sky; ++ray) {
        // A point of a sphere that rests on the surface gives a direction in proportion to its cosine.
        float up = 1.0 - 2.0 * (float(ray) + 0.5) / float(u_ray_count);
        float turn = TWO_PI * (INVERSE_GOLDEN_RATIO * float(ray) + random);
        vec3 direction =
            normalize(1.001 * normal + vec3(sqrt(1.0 - up * up) * vec2(cos(turn), sin(turn)), up));
        vec4 clip_step = u_clip_from_tile * vec4(direction, 0.0);
        float depth_step = dot(u_depth_from_tile.xyz, direction);
        float range = first * pow(growth, fract(random + 0.755 * float(ray)));
        vec3 met = vec3(0.0);
        for (int i = 0; i < STEPS; ++i) {
            vec4 point = clip + clip_step * range;
            vec2 where = 0.5 + 0.5 * point.xy / point.w;
            uint bits = texelFetch(u_surfaces, ivec2(clamp(where, 0.0, 0.9999) / u_picture_texel), 0).x;
            float behind = depth + depth_step * range - uintBitsToFloat(bits);
            bool is_hit = bits != 0u && point.w > 0.0 && where == clamp(where, 0.0, 1.0) && behind > 0.0 &&
                          behind < 2.0 + 2.5 * range;
            met = met.z == 0.0 && is_hit ? vec3(where, 1.0) : met;
            range *= growth;
        }
        // A face that looks along the ray only hides whatever the ray would meet.
        uint other = texelFetch(u_surfaces, ivec2(min(met.xy, 0.9999) / u_picture_texel), 0).y;
        met.z *= step(dot(unpack_normal(other), direction), 0.1);
        sum += met.z * vec4(min(textureLod(u_light, met.xy, 0.0).rgb, MAX_BOUNCED_LIGHT), 1.0);
    }
    o_bounce = sum / float(u_ray_count);
}

#include "screen.glsl"
