// This file holds shade(), the one lighting function for every surface.
#include "clouds.glsl"
#include "sky.glsl"
#include "surface.glsl"

HOT vec3 u_to_sun;
HOT vec3 u_sky_on_ground;
HOT vec3 u_wall_albedo;
HOT vec3 u_ground_albedo;
uniform sampler2D u_bounce;
uniform vec2 u_phong;  // The strength and exponent of the Phong highlight.

// The reflectance of a non-metal at normal incidence.
const float DIELECTRIC_F0 = 0.04;

// The specular lobe is clamped to this value.
const float MAX_SPECULAR = 6.0;

const vec3 LEAF_TRANSMISSION_TINT = vec3(1.0, 1.15, 0.6);

// Visibility describes what stands between a point and its light.
struct Visibility {
    float sun;  // The fraction of the sun's disc in sight.
    float sky;  // The sky in sight, as a fraction of what the point would see with no neighbours.
    // The mean fraction of full sun on the walls that hide the sky, times their part of the view.
    float bounce;
    float diffuse;   // A factor for all diffuse light.
    float openness;  // A factor for all ambient light.
    vec4 mirrored;   // What a smooth surface reflects in place of the sky, and its weight.
};

// Returns the irradiance from the sky, and from one bounce off the neighbours and the ground.
vec3 ambient_light(vec3 normal, Visibility exposure) {
#if PLAIN_LIGHT
    return u_sky_on_ground * exposure.sky;
#else
    float upward = 0.5 + 0.5 * normal.z;
    float hidden = 1.0 - exposure.sky;
    vec3 sun_on_ground = u_sun * max(u_to_sun.z, 0.0);
    vec3 from_ground = u_ground_albedo * (sun_on_ground + u_sky_on_ground) * (0.08 + 0.42 * exposure.sky);
    vec3 on_neighbours =
        u_sun * exposure.bounce + hidden * (0.2 + 0.3 * exposure.sky) * (u_sky_on_ground + 0.5 * from_ground);
    vec3 bounced = 0.6 * upward * u_wall_albedo * on_neighbours + (1.0 - upward) * from_ground;
#if BOUNCE
    // What the rays have met stands for its part of all that hides the sky, and the estimate for the rest.
    vec4 met = textureLod(u_bounce, picture_place(), 0.0);
    float blocked = max(1.0 - upward * exposure.sky, 1e-3);
    bounced = PI * met.rgb * min(blocked / max(met.a, 1e-3), 1.0) + bounced * max(1.0 - met.a / blocked, 0.0);
#endif
    return exposure.openness * (sky_irradiance(normal) * exposure.sky + bounced);
#endif
}

#if PHONG
// Returns the radiance reflected toward the eye by the Phong model.
vec3 reflected_light(Material m, vec3 normal, vec3 to_eye, Visibility exposure) {
    float facing = dot(normal, u_to_sun);
    vec3 sun = facing > 0.0 ? u_sun * exposure.sun : vec3(0.0);
    vec3 sum = m.albedo * exposure.diffuse * (ambient_light(normal, exposure) + sun * facing);
#if HIGHLIGHT
    sum += sun * u_phong.x * pow(max(dot(reflect(-u_to_sun, normal), to_eye), 1e-6), u_phong.y);
#endif
    return mix(sum / PI, exposure.mirrored.rgb, 0.3 * exposure.mirrored.a);
}
#else
// Returns the weight of white in Schlick's approximation of the Fresnel reflectance.
float schlick(float cosine) {
    float away = 1.0 - cosine;
    return away * away * away * away * away;
}

// Returns the GGX distribution times the Smith visibility term, in the form of Karis, "Real Shading in Unreal
// Engine 4" (2013). The last three arguments are the normal's cosines to the half vector, light and eye.
float microfacets(float roughness, float n_h, float n_l, float n_v) {
    float alpha = roughness * roughness;
    float spread = n_h * n_h * (alpha * alpha - 1.0) + 1.0;
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return alpha * alpha / (4.0 * PI * spread * spread * mix(n_l, 1.0, k) * mix(n_v, 1.0, k));
}

// Returns the radiance reflected toward the eye by a Lambertian base under a Cook-Torrance specular lobe.
vec3 reflected_light(Material m, vec3 normal, vec3 to_eye, Visibility exposure) {
    vec3 halfway = (u_to_sun + to_eye) * inversesqrt(2.0 + 2.0 * dot(u_to_sun, to_eye) + 1e-6);
    float n_l = max(dot(normal, u_to_sun), 0.0);
    float n_v = clamp(dot(normal, to_eye), 0.0, 1.0);
    vec3 f0 = mix(vec3(DIELECTRIC_F0), m.albedo, m.metalness);
    vec3 diffuse = m.albedo * ((1.0 - m.metalness) * exposure.diffuse / PI);

    // A glint is clamped, or it would outshine all the other samples of its pixel.
    vec3 fresnel = mix(f0, vec3(1.0), schlick(clamp(dot(halfway, to_eye), 0.0, 1.0))) * m.gloss;
    vec3 lobe = min(fresnel * microfacets(m.roughness, clamp(dot(normal, halfway), 0.0, 1.0), n_l, n_v),
                    MAX_SPECULAR);
    vec3 direct = (diffuse * (1.0 - fresnel) + lobe) * u_sun * (n_l * exposure.sun);

    // A smooth surface mirrors the sky or the ground; a rough one blurs them into the ambient light.
    vec3 ambient = ambient_light(normal, exposure);
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 ground = u_ground_albedo * (u_sun * max(u_to_sun.z, 0.0) + u_sky_on_ground) / PI;
    vec3 sharp = mix(ground, with_mirrored_clouds(sky_radiance(mirrored), mirrored),
                     smoothstep(-0.25 - m.roughness, m.roughness - 0.2, mirrored.z));
    vec3 reflected = mix(mix(ambient / PI, sharp, (1.0 - m.roughness * m.roughness) * exposure.sky),
                         exposure.mirrored.rgb, exposure.mirrored.a);
    vec3 reflectance = (f0 + (max(vec3(1.0 - m.roughness), f0) - f0) * schlick(n_v)) * m.gloss;
    return direct + diffuse * (1.0 - reflectance) * ambient + reflectance * reflected;
}
#endif

// Returns the radiance that a surface reflects toward the eye, plus what leaves transmit.
vec3 shade(Material m, vec3 normal, vec3 to_eye, Visibility exposure) {
    vec3 color = reflected_light(m, normal, to_eye, exposure);
#if PLANTS && !PLAIN_LIGHT
    // Light that has passed through a leaf is yellower, and keeps mostly to its course.
    float onward = 0.5 - 0.5 * dot(to_eye, u_to_sun);
    float through = 0.12 + 2.3 * onward * onward * onward * onward;
    // The sky is brightest around the sun, so leaves glow a little against it even in shade.
    vec3 behind = u_sun * (through * exposure.sun) +
                  u_sky_on_ground * (3.0 * onward * onward * exposure.openness * exposure.sky);
    color += m.albedo * LEAF_TRANSMISSION_TINT * behind * (m.translucency * exposure.openness / PI);
#endif
    return color;
}
