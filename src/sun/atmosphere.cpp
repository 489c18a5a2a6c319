// The method follows Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique"
// (2020). The tables are small enough for the CPU, which spares a software rasteriser three shader
// compilations and lets the exposure be known without reading anything back.
#include "sun/atmosphere.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sunfield {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float earth_km = 6360;
constexpr float depth_km = 80;
constexpr float eye_km = 0.05F;
/// The sine of the lowest altitude at which the sky is sampled. The last degrees above the horizon come out
/// brown in this model, which has no bright, humid air near the ground.
constexpr float lowest_sight = 0.055F;
constexpr float earth_albedo = 0.3F;

// Coefficients are per kilometre, at about 645, 550 and 450 nm.
constexpr vec3 rayleigh(0.0068F, 0.0133F, 0.0290F);
constexpr vec3 ozone(0.00150F, 0.00180F, 0.00010F);
constexpr vec3 aerosol(0.0290F, 0.0310F, 0.0340F);
constexpr float aerosol_albedo = 0.97F;
constexpr float aerosol_anisotropy = 0.74F;

float rayleigh_phase(float cosine) {
    return 3 / (16 * pi) * (1 + cosine * cosine);
}

float aerosol_phase(float cosine) {
    constexpr float g = aerosol_anisotropy;
    const float base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * pi * base * std::sqrt(base));
}

float cosine_of(float sine) {
    return std::sqrt(std::max(0.F, 1 - sine * sine));
}

float sin_horizon(float height_km) {
    return -std::sqrt(height_km * (2 * earth_km + height_km)) / (earth_km + height_km);
}

template <class Entry>
ColorTable tabulate(glm::ivec2 size, Entry entry) {
    ColorTable table{size, {}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            table.entries.push_back(entry(vec2(x, y) / vec2(size - 1)));
        }
    }
    return table;
}

}  // namespace

vec3 ColorTable::at(vec2 where) const {
    const vec2 scaled = glm::clamp(where, 0.F, 1.F) * vec2(size - 1);
    const glm::ivec2 cell = glm::min(glm::ivec2(scaled), size - 2);
    const vec2 share = scaled - vec2(cell);
    const vec3* row = &entries[cell.y * size.x + cell.x];
    return glm::mix(glm::mix(row[0], row[1], share.x), glm::mix(row[size.x], row[size.x + 1], share.x),
                    share.y);
}

/// One step of a ray march. `by_air` and `by_aerosol` are the fractions of light that the step scatters and
/// that then reach the start of the ray.
struct Atmosphere::Step {
    float distance_km;
    float height_km;
    vec3 by_air;
    vec3 by_aerosol;
    vec3 transmittance;  ///< The transmittance from the start of the ray to the far end of this step.
};

std::vector<Atmosphere::Step> Atmosphere::march(float height_km, float sin_altitude, int count) const {
    const double radius = earth_km + height_km;
    const double along = radius * sin_altitude;
    const auto half_chord = [&](double sphere) {
        return std::sqrt(std::max(0.0, along * along + sphere * sphere - radius * radius));
    };
    const bool lands = sin_altitude < sin_horizon(height_km);
    const double length = -along + (lands ? -half_chord(earth_km) : half_chord(earth_km + depth_km));

    std::vector<Step> steps;
    vec3 transmittance(1);
    for (int i = 0; i < count; ++i) {
        const double from = length * i * i / (count * count);
        const double to = length * (i + 1) * (i + 1) / (count * count);
        const double middle = (from + to) / 2;
        const auto height = static_cast<float>(
            std::max(0.0, std::sqrt(radius * radius + middle * (middle + 2 * along)) - earth_km));
        const vec3 air = rayleigh * std::exp(-height / 8);
        const vec3 dust = aerosol * aerosols_ * std::exp(-height / 1.2F);
        const vec3 extinction = air + dust + ozone * std::max(0.F, 1 - std::abs(height - 25) / 15);
        const vec3 passed = glm::exp(-extinction * static_cast<float>(to - from));
        const vec3 weight = transmittance * (1.F - passed) / extinction;
        transmittance *= passed;
        steps.push_back({static_cast<float>(middle), height, air * weight, dust * aerosol_albedo * weight,
                         transmittance});
    }
    return steps;
}

Atmosphere::Atmosphere(float aerosols) : aerosols_(aerosols) {
    transmittance_ = tabulate({32, 24}, [&](vec2 where) {
        const float height = where.y * where.y * depth_km;
        return march(height, glm::mix(sin_horizon(height) + 1e-5F, 1.F, where.x * where.x), 32)
            .back()
            .transmittance;
    });
    // This table holds logarithms, because twilight fades by orders of magnitude between entries.
    multiple_scattering_ = tabulate({32, 8}, [&](vec2 where) {
        const float side = 2 * where.x - 1;
        return glm::log(scattered_again(eye_km + where.y * where.y * (depth_km - 1), side * std::abs(side)) +
                        1e-12F);
    });
}

vec3 Atmosphere::sunlight_at(float height_km, float sin_altitude) const {
    const float horizon = sin_horizon(height_km);
    if (sin_altitude < horizon) {
        return vec3(0);
    }
    return transmittance_.at(glm::sqrt(vec2((sin_altitude - horizon) / (1 - horizon), height_km / depth_km)));
}

vec3 Atmosphere::sunlight(float sin_altitude) const {
    return sin_altitude > 0 ? sunlight_at(eye_km, sin_altitude) : vec3(0);
}

/// Returns the mean radiance at a point from all orders of scattering, taking those after the first as
/// isotropic.
vec3 Atmosphere::scattered_again(float height_km, float sin_altitude) const {
    constexpr int rings = 8;
    constexpr auto cos_azimuths = std::to_array({0.866F, 0.F, -0.866F});
    vec3 once(0);
    vec3 returned(0);
    for (int ring = 0; ring < rings; ++ring) {
        const float up = (2 * static_cast<float>(ring) + 1) / rings - 1;
        const std::vector<Step> steps = march(height_km, up, 12);
        for (const float cos_azimuth : cos_azimuths) {
            const float toward_sun =
                up * sin_altitude + cosine_of(up) * cosine_of(sin_altitude) * cos_azimuth;
            for (const Step& step : steps) {
                const float sun = ((earth_km + height_km) * sin_altitude + step.distance_km * toward_sun) /
                                  (earth_km + step.height_km);
                once += (step.by_air + step.by_aerosol) * sunlight_at(step.height_km, sun) / (4 * pi);
                returned += step.by_air + step.by_aerosol;
            }
            if (up < sin_horizon(height_km)) {
                once +=
                    steps.back().transmittance * sunlight(sin_altitude) * sin_altitude * earth_albedo / pi;
            }
        }
    }
    constexpr float rays = rings * cos_azimuths.size();
    return once / (rays - returned);
}

ColorTable Atmosphere::sky(float sin_altitude) const {
    std::vector<Step> steps;
    return tabulate({32, 32}, [&](vec2 where) {
        const float up = std::hypot(where.y * where.y, lowest_sight * (1 - where.y));
        if (where.x == 0) {
            steps = march(eye_km, up, 20);
        }
        const float cos_azimuth = 1 - 2 * where.x * where.x;
        const float toward_sun = up * sin_altitude + cosine_of(up) * cosine_of(sin_altitude) * cos_azimuth;
        const float air_phase = rayleigh_phase(toward_sun);
        const float dust_phase = aerosol_phase(toward_sun);
        vec3 radiance(0);
        for (const Step& step : steps) {
            const float sun = ((earth_km + eye_km) * sin_altitude + step.distance_km * toward_sun) /
                              (earth_km + step.height_km);
            const vec2 entry(0.5F + std::copysign(std::sqrt(std::abs(sun)), sun) / 2,
                             std::sqrt(step.height_km / depth_km));
            radiance +=
                sunlight_at(step.height_km, sun) * (step.by_air * air_phase + step.by_aerosol * dust_phase) +
                glm::exp(multiple_scattering_.at(entry)) * (step.by_air + step.by_aerosol);
        }
        return radiance;
    });
}

}  // namespace sunfield
