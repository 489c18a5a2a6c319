// This shader marches a ray through the cloud layer. It writes the light that clouds send along the ray, then
// their transmittance. A distance field lets the ray stride through clear air. Lengths are in thicknesses of
// the layer: see cloud_shapes.h.
#include "sky.glsl"
#include "view.glsl"

uniform sampler3D u_volume;
uniform sampler3D u_billows;
uniform vec4 u_cloud_layer;  // An offset (xyz) and a scale (w) from metres to the layer's space.
// If the target is the whole sky, in stereographic projection, this is the size of its texel. Else it is 0.
uniform float u_dome;
uniform vec3 u_sky_on_ground;

out vec4 o_clouds;

const float PERIOD = 16.0;      // The distance after which the layer repeats.
const float EXTINCTION = 42.0;  // The extinction coefficient of dense cloud.
const float REACH = 60.0;       // The greatest length of a ray.

const int MAX_STEPS = 140;

// A ray stops at this transmittance, which is then rescaled to 0. The divisor 0.98 below is 1 minus this.
const float LEAST_TRANSMITTANCE = 0.02;

// Haze leaves 1/e of a cloud's own colour at this distance.
const float CLOUD_HAZE_M = 26000.0;

void draw_pixel() {
    vec2 disc = 2.0 * gl_FragCoord.xy * u_dome - 1.0;
    vec3 sight = normalize(u_dome > 0.0 ? vec3(2.0 * disc, max(1.0 - dot(disc, disc), 1e-3))
                                        : ray_direction(gl_FragCoord.xy));
    vec3 origin = (u_dome > 0.0 ? vec3(0.0, 0.0, u_haze.y) : ray_origin(gl_FragCoord.xy)) * u_cloud_layer.w +
                  u_cloud_layer.xyz;
    vec2 crossings = (vec2(0.0, 1.0) - origin.z) / (abs(sight.z) < 1e-5 ? 1e-5 : sight.z);
    float along = max(min(crossings.x, crossings.y), 0.0);
    float end = min(max(crossings.x, crossings.y), REACH);

    // Droplets scatter most light forward, which silvers the edges of a cloud in front of the sun. The curve
    // is the Henyey-Greenstein phase function with g = 0.6.
    float onward = dot(sight, u_sun_centre);
    float silver = 0.035 / pow(1.36 - 1.2 * onward, 1.5);
    // The sum holds sunlight, skylight and distance, each weighted by how much of the step is seen.
    vec3 sum = vec3(0.0);
    // Once the sun is low, the bright sky around it lights the near sides and the bellies of the clouds.
    vec3 to_glow = normalize(vec3(u_sun_bearing, -0.35));
    float glow = 0.0;
    float through = 1.0;
    for (int i = 0; i < MAX_STEPS && along < end && through > LEAST_TRANSMITTANCE; ++i) {
        vec3 point = origin + sight * along;
        vec2 cell = textureLod(u_volume, point * vec3(1.0 / PERIOD, 1.0 / PERIOD, 1.0), 0.0).rg;
        vec4 coarse = textureLod(u_billows, point * 1.75, 0.0);
        vec4 fine = textureLod(u_billows, point.yzx * 5.5, 0.0);
        float away = 0.5 * cell.r - 0.1 + 0.085 * (coarse.a - 0.55) + 0.034 * (fine.a - 0.5);
        float stride = max(0.55 * away, 0.009 + 0.0016 * along + 0.0003 * float(i));
        float density = smoothstep(0.0, 0.03, -away) * smoothstep(0.0, 0.05, point.z - 0.05 * coarse.a);
        float stopped = through * (1.0 - exp(-EXTINCTION * density * stride));

        float facing = dot(1.3 * coarse.xyz + 0.7 * fine.zxy - 1.0, u_sun_centre);
        float direct = cell.g * cell.g * cell.g;
        float sun = direct * (0.17 + 0.09 * facing + silver) + 0.05 * cell.g + 0.012;
        sum += stopped * vec3(sun, (0.16 + 0.24 * min(2.5 * point.z, 1.0)) * (1.15 - 0.4 * coarse.a), along);
        // On the flat base, which is seen at a slant, full billows would look like stripes.
        float turned = dot(1.5 * coarse.xyz + 0.5 * fine.zxy - 1.0, to_glow) *
                       mix(0.25, 1.0, smoothstep(0.05, 0.16, point.z));
        glow += stopped * smoothstep(-0.45, 0.6, turned + 0.35 * cell.g - 0.3 * point.z);
        through -= stopped;
        along += stride;
    }
    through = max(through - LEAST_TRANSMITTANCE, 0.0) / 0.98;
    float seen = 1.0 - through;
    vec3 mean = sum / max(seen, 1e-4);
    float dusk = 1.0 - smoothstep(0.0, 0.12, u_sun_centre.z);
    vec3 afterglow = sky_radiance(normalize(vec3(u_sun_bearing, 0.07))) * (0.3 * glow / max(seen, 1e-4));
    vec3 color =
        without_glare(u_sun * mean.x + u_sky_on_ground * (mean.y * (1.0 - 0.45 * dusk)) + dusk * afterglow);
    float clear = exp(-mean.z / (CLOUD_HAZE_M * u_cloud_layer.w));
    seen *= 1.0 - smoothstep(0.5 * REACH, REACH, mean.z);
    o_clouds = vec4(mix(without_glare(sky_radiance(sight)), color, clear) * seen, 1.0 - seen);
}

#include "screen.glsl"
