#pragma once

#include <cmath>

// These are the constants and the formulas that several parts of a heat study share.

namespace sunfield {

inline constexpr float freezing_k = 273.15F;
inline constexpr float stefan_boltzmann = 5.670374e-8F;  ///< In W/m2K4.
inline constexpr float air_heat_capacity = 1206;         ///< In J/m3K.

inline constexpr int steps_in_hour = 4;
inline constexpr int steps_in_day = 24 * steps_in_hour;
inline constexpr double heat_step_s = 3600.0 / steps_in_hour;

/// Returns what a black body radiates, in W/m2.
[[nodiscard]] inline float black_body(float kelvin) {
    return stefan_boltzmann * (kelvin * kelvin) * (kelvin * kelvin);
}

/// Returns the saturation pressure over water in hPa, by the Magnus formula of Alduchov and Eskridge (1996).
[[nodiscard]] inline float saturation_hpa(float celsius) {
    return 6.1094F * std::exp(17.625F * celsius / (celsius + 243.04F));
}

/// Returns the mean radiant temperature in Celsius, from the short-wave and the long-wave radiation that
/// reach a standing person. Clothes and skin absorb 0.70 of the first, and 0.97 of the second.
[[nodiscard]] inline float radiant_temperature_c(float short_w_m2, float long_w_m2) {
    return std::sqrt(std::sqrt((0.70F / 0.97F * short_w_m2 + long_w_m2) / stefan_boltzmann)) - freezing_k;
}

}  // namespace sunfield
