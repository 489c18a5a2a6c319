// The one lighting function, for every surface.
#include "sky.glsl"
#include "surface.glsl"

uniform vec3 u_to_sun;
uniform vec3 u_sky_on_ground;
uniform vec3 u_wall_albedo;
uniform vec3 u_ground_albedo;
uniform vec2 u_phong;  // Strength and exponent.

// What stands between a point and its light.
struct Exposure {
    float sun;      // Share of the sun's disc in sight.
    float sky;      // Share of the sky in sight, of what the point would see with no neighbours.
    float bounce;   // Mean share of full sunlight on the walls that hide the rest, times their share of the view.
    float diffuse;  // Scales all diffuse light.
};

// Irradiance from the sky, and from one bounce off the neighbours and the ground.
vec3 ambient_light(vec3 normal, Exposure exposure) {
    float upward = 0.5 + 0.5 * normal.z;
    float hidden = 1.0 - exposure.sky;
    vec3 sun_on_ground = u_sun * max(u_to_sun.z, 0.0);
    vec3 from_ground = u_ground_albedo * (sun_on_ground + u_sky_on_ground) * (0.08 + 0.42 * exposure.sky);
    vec3 on_neighbours = u_sun * exposure.bounce + hidden * (0.2 + 0.3 * exposure.sky) * (u_sky_on_ground + 0.5 * from_ground);
    return sky_irradiance(normal) * exposure.sky + 0.6 * upward * u_wall_albedo * on_neighbours + (1.0 - upward) * from_ground;
}

#if PHONG
vec3 shade(Material m, vec3 normal, vec3 to_eye, Exposure exposure) {
    float facing = dot(normal, u_to_sun);
    vec3 sun = facing > 0.0 ? u_sun * exposure.sun : vec3(0.0);
    float highlight = u_phong.x * pow(max(dot(reflect(-u_to_sun, normal), to_eye), 1e-6), u_phong.y);
    return (m.albedo * exposure.diffuse * (ambient_light(normal, exposure) + sun * facing) + sun * highlight) / PI;
}
#else
float schlick(float cosine) {
    float away = 1.0 - cosine;
    return away * away * away * away * away;
}

// GGX distribution times Smith visibility.
float microfacets(float roughness, float n_h, float n_l, float n_v) {
    float alpha = roughness * roughness;
    float spread = n_h * n_h * (alpha * alpha - 1.0) + 1.0;
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return alpha * alpha / (4.0 * PI * spread * spread * mix(n_l, 1.0, k) * mix(n_v, 1.0, k));
}

vec3 shade(Material m, vec3 normal, vec3 to_eye, Exposure exposure) {
    vec3 halfway = (u_to_sun + to_eye) * inversesqrt(2.0 + 2.0 * dot(u_to_sun, to_eye) + 1e-6);
    float n_l = max(dot(normal, u_to_sun), 0.0);
    float n_v = clamp(dot(normal, to_eye), 0.0, 1.0);
    vec3 f0 = mix(vec3(0.04), m.albedo, m.metalness);
    vec3 diffuse = m.albedo * ((1.0 - m.metalness) * exposure.diffuse / PI);

    vec3 fresnel = mix(f0, vec3(1.0), schlick(clamp(dot(halfway, to_eye), 0.0, 1.0)));
    float lobe = microfacets(m.roughness, clamp(dot(normal, halfway), 0.0, 1.0), n_l, n_v);
    vec3 direct = (diffuse * (1.0 - fresnel) + fresnel * lobe) * u_sun * (n_l * exposure.sun);

    // A smooth surface mirrors the sky or the ground; a rough one blurs them into the ambient light.
    vec3 ambient = ambient_light(normal, exposure);
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 ground = u_ground_albedo * (u_sun * max(u_to_sun.z, 0.0) + u_sky_on_ground) / PI;
    vec3 sharp = mix(ground, sky_radiance(mirrored), smoothstep(-0.05 - m.roughness, m.roughness, mirrored.z));
    vec3 reflected = mix(ambient / PI, sharp, (1.0 - m.roughness * m.roughness) * exposure.sky);
    vec3 reflectance = f0 + (max(vec3(1.0 - m.roughness), f0) - f0) * schlick(n_v);
    return direct + diffuse * (1.0 - reflectance) * ambient + reflectance * reflected;
}
#endif
