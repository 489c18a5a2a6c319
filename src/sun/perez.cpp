#include "sun/perez.h"

#include <algorithm>
#include <cmath>

#include "core/geometry.h"

namespace sunfield {
namespace {

constexpr std::array clearness_limits{1.065, 1.23, 1.5, 1.95, 2.8, 4.5, 6.2};

/// Table 1 of the paper. Each row is a class of sky clearness, with four coefficients for each of a to e.
// NOLINTBEGIN(modernize-use-std-numbers): any likeness is chance.
// clang-format off
constexpr std::array<std::array<double, 20>, 8> coefficients{{
    {1.3525, -0.2576, -0.2690, -1.4366, -0.7670, 0.0007, 1.2734, -0.1233, 2.8000, 0.6004, 1.2375, 1.0000,
     1.8734, 0.6297, 0.9738, 0.2809, 0.0356, -0.1246, -0.5718, 0.9938},
    {-1.2219, -0.7730, 1.4148, 1.1016, -0.2054, 0.0367, -3.9128, 0.9156, 6.9750, 0.1774, 6.4477, -0.1239,
     -1.5798, -0.5081, -1.7812, 0.1080, 0.2624, 0.0672, -0.2190, -0.4285},
    {-1.1000, -0.2515, 0.8952, 0.0156, 0.2782, -0.1812, -4.5000, 1.1766, 24.7219, -13.0812, -37.7000, 34.8438,
     -5.0000, 1.5218, 3.9229, -2.6204, -0.0156, 0.1597, 0.4199, -0.5562},
    {-0.5484, -0.6654, -0.2672, 0.7117, 0.7234, -0.6219, -5.6812, 2.6297, 33.3389, -18.3000, -62.2500, 52.0781,
     -3.5000, 0.0016, 1.1477, 0.1062, 0.4659, -0.3296, -0.0876, -0.0329},
    {-0.6000, -0.3566, -2.5000, 2.3250, 0.2937, 0.0496, -5.6812, 1.8415, 21.0000, -4.7656, -21.5906, 7.2492,
     -3.5000, -0.1554, 1.4062, 0.3988, 0.0032, 0.0766, -0.0656, -0.1294},
    {-1.0156, -0.3670, 1.0078, 1.4051, 0.2875, -0.5328, -3.8500, 3.3750, 14.0000, -0.9999, -7.1406, 7.5469,
     -3.4000, -0.1078, -1.0750, 1.5702, -0.0672, 0.4016, 0.3017, -0.4844},
    {-1.0000, 0.0211, 0.5025, -0.5119, -0.3000, 0.1922, 0.7023, -1.6317, 19.0000, -5.0000, 1.2438, -1.9094,
     -4.0000, 0.0250, 0.3844, 0.2656, 1.0468, -0.3788, -2.4517, 1.4656},
    {-1.0500, 0.0289, 0.4260, 0.3590, -0.3250, 0.1156, 0.7781, 0.0025, 31.0625, -14.5000, -46.1148, 55.3750,
     -7.2312, 0.4050, 13.3500, 0.6234, 1.5000, -0.6426, 1.8564, 0.5636}}};
// clang-format on
// NOLINTEND(modernize-use-std-numbers)

}  // namespace

double air_mass(double altitude_deg) {
    return 1 / (std::sin(glm::radians(altitude_deg)) + 0.50572 * std::pow(altitude_deg + 6.07995, -1.6364));
}

PerezSky::PerezSky(glm::dvec3 to_sun, double direct_normal, double diffuse_horizontal, int day) {
    const double altitude_deg = glm::degrees(std::asin(std::clamp(to_sun.z, 0.0, 1.0)));
    const double zenith = glm::radians(90 - altitude_deg);
    to_sun_ = direction_at(azimuth_of(to_sun), altitude_deg);

    const double low_sun = 1.041 * std::pow(zenith, 3);
    const double clearness =
        (1 + direct_normal / std::max(diffuse_horizontal, 1e-3) + low_sun) / (1 + low_sun);
    const auto kind = std::ranges::upper_bound(clearness_limits, clearness) - clearness_limits.begin();
    const double above_air = 1366.1 * (1 + 0.033 * std::cos(glm::radians(360.0 * day / 365)));
    // The brightness is clamped, because the fit diverges outside the range of its data.
    const double brightness = std::clamp(diffuse_horizontal * air_mass(altitude_deg) / above_air,
                                         kind >= 1 && kind <= 4 ? 0.2 : 0.01, 0.6);

    const std::array<double, 20>& row = coefficients.at(kind);
    for (std::size_t i = 0; i < shape_.size(); ++i) {
        shape_.at(i) = static_cast<float>(row.at(4 * i) + row.at(4 * i + 1) * zenith +
                                          brightness * (row.at(4 * i + 2) + row.at(4 * i + 3) * zenith));
    }
    if (kind == 0) {
        shape_[2] = static_cast<float>(std::exp(std::pow(brightness * (row[8] + row[9] * zenith), row[10])) -
                                       row[11]);
        shape_[3] = static_cast<float>(-std::exp(brightness * (row[12] + row[13] * zenith)) + row[14] +
                                       brightness * row[15]);
    }
    shape_[1] = std::min(shape_[1], 0.F);  // A positive b would make the horizon infinitely bright.
}

float PerezSky::radiance(glm::vec3 direction) const {
    const auto [a, b, c, d, e] = shape_;
    const float cosine = std::clamp(glm::dot(direction, to_sun_), -1.F, 1.F);
    return std::max((1 + a * std::exp(b / std::max(direction.z, 0.01F))) *
                        (1 + c * std::exp(d * std::acos(cosine)) + e * cosine * cosine),
                    0.F);
}

}  // namespace sunfield
