#pragma once

#include <array>
#include <vector>

#include "study/result_column.h"

namespace sunfield {

/// The Universal Thermal Climate Index, by the polynomial of Broede and others (2012), at one humidity.
/// Values outside the ranges that the polynomial was fitted to are clamped to them.
class Utci {
public:
    static constexpr float least_wind_m_s = 0.5F;
    static constexpr float most_wind_m_s = 17;
    static constexpr float most_air_c = 50;
    static constexpr float most_vapour_kpa = 5;
    static constexpr float most_radiant_excess_k = 70;

    explicit Utci(double vapour_kpa);

    /// Returns the index in Celsius. The wind is the one at 10 m.
    [[nodiscard]] double operator()(double air_c, double tmrt_c, double wind_m_s) const;

private:
    static constexpr int powers = 7;

    /// The coefficient for each power of the air's temperature, of the wind and of the radiant excess.
    std::array<std::array<std::array<double, powers>, powers>, powers> terms_{};
};

/// The classes of stress, in rising order of the index. All the classes of cold are one here.
enum class Stress : std::uint8_t { cold, none, moderate, strong, very_strong, extreme };

[[nodiscard]] Stress stress_at(float utci_c);

/// Returns the name and the colour of each class.
[[nodiscard]] const std::vector<ResultClass>& stress_classes();

}  // namespace sunfield
