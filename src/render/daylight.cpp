#include "render/daylight.h"

#include <cmath>
#include <numbers>

namespace sunfield {
namespace {

using glm::vec3;

constexpr float pi = std::numbers::pi_v<float>;

/// Stands in for moon and town lights, so that a site is still legible after dusk.
constexpr vec3 night_sky(0.5e-5F, 0.8e-5F, 1.6e-5F);

/// The atmosphere's tables are for white light, but the sun is warmer than the white of sRGB.
constexpr vec3 sun_tint(1.08F, 1.0F, 0.85F);

/// An eye discounts some of the blue of shade that only the sky lights.
constexpr float shade_saturation = 0.78F;

/// The first three bands of spherical harmonics, convolved with the cosine lobe and multiplied out:
/// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001).
std::array<vec3, 9> irradiance_factors(const ColorTable& sky, double sun_azimuth) {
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
            const vec3 light = sky.at({std::sin(away / 2), std::sqrt(z)}) * solid_angle;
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

/// Like an eye, it adapts most of the way, so that dusk is darker than noon.
float exposure_for(const Daylight& light) {
    constexpr float afternoon = 0.75F;
    constexpr float adaptation = 0.74F;
    const float on_walls_and_roofs = 0.45F + 0.9F * static_cast<float>(light.to_sun.z * light.to_sun.z);
    const float level = luminance(light.sun * on_walls_and_roofs + light.sky_on_level_ground() * 1.5F);
    return 1.65F * pi / afternoon * std::pow(afternoon / level, adaptation);
}

}  // namespace

Daylight find_daylight(const Atmosphere& atmosphere, glm::dvec3 to_sun, const Settings& settings) {
    const auto sin_altitude = static_cast<float>(to_sun.z);
    Daylight light{to_sun, atmosphere.sunlight(sin_altitude), atmosphere.sky(sin_altitude)};
    for (vec3& entry : light.sky.entries) {
        entry += night_sky;
    }
    light.sky_irradiance = irradiance_factors(light.sky, std::atan2(to_sun.x, to_sun.y));

    const float exposure = exposure_for(light) * static_cast<float>(std::exp2(settings.picture.exposure_ev));
    light.sun =
        settings.sun.color ? settings.sun.color->linear() * luminance(light.sun) : light.sun * sun_tint;
    light.sun *= exposure * static_cast<float>(settings.sun.intensity);
    const float sky_gain = exposure * static_cast<float>(settings.sky.intensity);
    for (vec3& entry : light.sky.entries) {
        entry *= sky_gain;
    }
    for (vec3& factor : light.sky_irradiance) {
        factor = glm::mix(vec3(luminance(factor)), factor, shade_saturation) * sky_gain;
    }
    return light;
}

}  // namespace sunfield
