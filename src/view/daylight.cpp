#include "view/daylight.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sunfield {
namespace {

using glm::vec3;

constexpr float pi = std::numbers::pi_v<float>;

/// A faint sky light that stands in for the moon and town lights, so that a site is still legible after dusk.
constexpr vec3 night_sky(0.5e-5F, 0.8e-5F, 1.6e-5F);

/// The atmosphere's tables are for white light, but the sun is warmer than the white of sRGB.
constexpr vec3 sun_tint(1.08F, 1.0F, 0.85F);

/// The sky is made brighter than it is, as a photograph opens up the shade.
constexpr float open_shade = 1.5F;

/// An eye discounts some of the blue of shade that only the sky lights.
constexpr float shade_saturation = 0.78F;

/// Returns the coefficients of `Daylight::sky_irradiance`. They are the first three bands of spherical
/// harmonics, convolved with the cosine lobe and multiplied out: Ramamoorthi and Hanrahan, "An Efficient
/// Representation for Irradiance Environment Maps" (2001).
std::array<vec3, 9> irradiance_factors(auto radiance, double sun_azimuth) {
    constexpr int rings = 12;
    constexpr int spokes = 24;
    constexpr float solid_angle = 2 * pi / (rings * spokes);
    std::array<vec3, 9> factors{};
    for (int ring = 0; ring < rings; ++ring) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double away = 2 * std::numbers::pi * (spoke + 0.5) / spokes;
            const float z = (static_cast<float>(ring) + 0.5F) / rings;
            const float x = std::sqrt(1 - z * z) * static_cast<float>(std::sin(sun_azimuth + away));
            const float y = std::sqrt(1 - z * z) * static_cast<float>(std::cos(sun_azimuth + away));
            const vec3 light = radiance(away, z) * solid_angle;
            const float zonal = 5.F / 64 * (3 * z * z - 1);
            constexpr float mixed = 15.F / 16;
            const std::array<float, 9> weights{0.25F - zonal, x / 2,         y / 2,
                                               z / 2,         mixed * x * y, mixed * y * z,
                                               mixed * x * z, 3 * zonal,     mixed / 4 * (x * x - y * y)};
            for (std::size_t i = 0; i < factors.size(); ++i) {
                factors.at(i) += light * weights.at(i);
            }
        }
    }
    return factors;
}

/// Like an eye, the exposure adapts only partly to dim light, so that dusk is darker than noon.
constexpr float dusk_adaptation = 0.74F;

float exposure_for(const Daylight& light, float adaptation) {
    constexpr float afternoon = 0.75F;
    constexpr float least_sun_per_sky = 1.7F;

    const float on_walls_and_roofs = 0.45F + 0.9F * static_cast<float>(light.to_sun.z * light.to_sun.z);
    const float sun = luminance(light.sun) * on_walls_and_roofs;
    const float sky = luminance(light.sky_on_level_ground()) * 1.5F;
    // If the exposure made up for the setting sun, the sky and the shade would flare just as it set.
    const float level = sky + std::cbrt(std::pow(sun, 3.F) + std::pow(least_sun_per_sky * sky, 3.F));
    return 1.65F * pi / afternoon * std::pow(afternoon / std::max(level, 1e-9F), adaptation);
}

/// Returns 0 while the sun is above `from_deg`, rising smoothly to 1 as it sinks to `to_deg`.
float sunk_between(glm::dvec3 to_sun, double from_deg, double to_deg) {
    return static_cast<float>(
        1 - glm::smoothstep(to_deg, from_deg, glm::degrees(std::asin(std::clamp(to_sun.z, -1.0, 1.0)))));
}

/// Returns the fraction of windows lit at a solar hour: most in the evening, few in the small hours, and more
/// again before dawn.
float lit_share_at(double hour) {
    constexpr std::array<float, 13> every_two_hours{0.22F, 0.09F, 0.08F, 0.24F, 0.36F, 0.36F, 0.36F,
                                                    0.36F, 0.42F, 0.48F, 0.46F, 0.36F, 0.22F};
    const double place = std::clamp(hour / 2, 0.0, 11.9999);
    const auto index = static_cast<std::size_t>(place);
    return glm::mix(every_two_hours.at(index), every_two_hours.at(index + 1), glm::fract(place));
}

/// Dims the night further than an eye would, so that lamps stand out, and adds the town's glow to the haze.
void add_night(const Settings& settings, double solar_hour, Daylight& light) {
    const LightSettings& lights = settings.lights;
    light.lights = lights.mode == LightsMode::automatic ? sunk_between(light.to_sun, 3, -4)
                                                        : static_cast<float>(lights.mode == LightsMode::on);
    light.lit_share = static_cast<float>(lights.lit_share.value_or(lit_share_at(solar_hour)));
    light.stars = sunk_between(light.to_sun, -4, -10) * static_cast<float>(settings.sky.stars);

    const float night = sunk_between(light.to_sun, 0, -9);
    const float dimming = glm::mix(1.F, 0.85F, night);
    const vec3 glow = vec3(0.017F, 0.018F, 0.026F) * night * light.lights *
                      static_cast<float>(settings.sky.intensity * std::exp2(settings.picture.exposure_ev));
    for (int i = 0; i < std::ssize(light.sky.entries); ++i) {
        const int row = i / light.sky.size.x;
        const float height = static_cast<float>(row) / static_cast<float>(light.sky.size.y - 1);
        light.sky.entries[i] = light.sky.entries[i] * dimming + glow * std::exp(-7 * height * height);
    }
    for (vec3& factor : light.sky_irradiance) {
        factor *= dimming;
    }
    light.sky_irradiance[0] += glow * vec3(2.F, 2.8F, 3.4F);
}

/// Adds the effect of clouds, which grey the sky's light and scatter down some of the sunlight that they
/// block.
void add_cloud_light(float coverage, Daylight& light) {
    for (vec3& factor : light.sky_irradiance) {
        factor = glm::mix(factor, vec3(luminance(factor)), 0.7F * coverage);
    }
    const vec3 scattered =
        light.sun * (0.12F * coverage * coverage * static_cast<float>(std::max(light.to_sun.z, 0.0)));
    light.sky_irradiance[0] += scattered;
    light.sky_irradiance[3] += scattered;
}

Daylight from_atmosphere(const Atmosphere& atmosphere, glm::dvec3 to_sun) {
    const auto sin_altitude = static_cast<float>(to_sun.z);
    Daylight light{to_sun, atmosphere.sunlight(sin_altitude) * sun_tint, atmosphere.sky(sin_altitude)};
    // The last of the sun fades, so that shadows do not vanish from one frame of a film to the next.
    light.sun *= 1 - sunk_between(to_sun, 1.2, 0);
    for (vec3& entry : light.sky.entries) {
        entry += night_sky;
    }
    light.sky_irradiance = irradiance_factors(
        [&](double away, float z) {
            return light.sky.at({std::sin(away / 2), std::sqrt(z)});
        },
        std::atan2(to_sun.x, to_sun.y));
    for (vec3& factor : light.sky_irradiance) {
        factor = glm::mix(vec3(luminance(factor)), factor, shade_saturation);
    }
    return light;
}

/// Replaces the sky's light with the panorama's. The sky table is filled from the image too, because haze and
/// rough reflections take their colour from it.
void use_panorama(const PanoramaLight& panorama, const SkySettings& settings, Daylight& light) {
    const double azimuth = std::atan2(light.to_sun.x, light.to_sun.y);
    light.panorama_bearing_deg =
        settings.rotation_deg.value_or(panorama.sun_deg ? glm::degrees(azimuth) - panorama.sun_deg->x : 0);
    const auto radiance = [&](double away, float z) {
        return panorama.radiance(glm::degrees(azimuth + away) - light.panorama_bearing_deg,
                                 glm::degrees(std::asin(z)));
    };
    light.sky_irradiance = irradiance_factors(radiance, azimuth);
    const glm::ivec2 size = light.sky.size;
    for (int i = 0; i < size.x * size.y; ++i) {
        const glm::vec2 where = glm::vec2(glm::ivec2(i % size.x, i / size.x)) / glm::vec2(size - 1);
        const double away = 2 * std::asin(where.x);
        light.sky.entries[i] = (radiance(away, where.y * where.y) + radiance(-away, where.y * where.y)) / 2.F;
    }
    // An image with no sun of its own gets the atmosphere's, at a clear day's strength beside that sky.
    const vec3 sun =
        panorama.sun_deg ? panorama.sun : light.sun * 4.F * luminance(light.sky_on_level_ground());
    light.sun = light.sun_is_up() ? sun : vec3(0);
}

}  // namespace

Daylight find_daylight(const Atmosphere& atmosphere, const PanoramaLight* panorama, glm::dvec3 to_sun,
                       const Settings& settings, double solar_hour) {
    if (const glm::dvec3 dusk = direction_at(azimuth_of(to_sun), -7.5);
        settings.sky.night && to_sun.z > dusk.z) {
        solar_hour = to_sun.z > 0 ? usual_evening_hour : solar_hour;
        to_sun = dusk;
    }
    Daylight light = from_atmosphere(atmosphere, to_sun);
    float exposure = exposure_for(light, dusk_adaptation);
    float sky_gain = exposure * open_shade;
    if (panorama != nullptr) {
        use_panorama(*panorama, settings.sky, light);
        // An HDR image has no unit and needs exposing, while any other image is already exposed.
        sky_gain = exposure = panorama->is_hdr ? exposure_for(light, 1) : 1;
    }
    const auto shift = static_cast<float>(std::exp2(settings.picture.exposure_ev));
    sky_gain *= shift * static_cast<float>(settings.sky.intensity);
    light.panorama_gain = sky_gain;
    for (vec3& entry : light.sky.entries) {
        entry *= sky_gain;
    }
    for (vec3& factor : light.sky_irradiance) {
        factor *= sky_gain;
    }
    light.sun =
        exposure * (settings.sun.color ? settings.sun.color->linear() * luminance(light.sun) : light.sun);
    add_night(settings, solar_hour, light);
    add_cloud_light(static_cast<float>(settings.clouds.coverage), light);
    if (settings.sky.ambient) {
        light.sky_irradiance = {pi * shift * settings.sky.ambient->linear()};
        light.sun = light.sun_is_up() ? pi * settings.sun.color.value_or(Srgb{0xffffff}).linear() : vec3(0);
    }
    light.sun *= shift * static_cast<float>(settings.sun.intensity);
    return light;
}

}  // namespace sunfield
