#pragma once

#include <set>

#include "study/heat/physics.h"
#include "study/heat/weather_log.h"

namespace sunfield {

/// The weather at the station during one step. Radiation is in W/m2.
struct WeatherStep {
    glm::vec3 to_sun{0, 0, -1};  ///< In the site's axes.
    float air_c = 20;
    float vapour_hpa = 0;
    float wind_m_s = 0;
    float surface_wind_m_s = 0;  ///< The wind over the site's surfaces, where no flow has been solved.
    glm::vec2 wind_from{
        0};             ///< The unit vector toward where the wind comes from, or zero if that is not known.
    float beam = 0;     ///< The sun with the bright sky around it, on a plane that faces it.
    float diffuse = 0;  ///< The rest of the sky's light, on a level plane.
    float sky_long = 0;
    float island_k = 0;  ///< The heat island of a place whose form has the factor 1.

    [[nodiscard]] float global() const { return beam * std::max(to_sun.z, 0.F) + diffuse; }
};

/// One day of a heat study, from midnight to midnight.
struct HeatDay {
    DayNumber number = 0;
    int utc_offset_s = 0;
    std::array<WeatherStep, steps_in_day> steps{};
    bool has_own_wind = false;  ///< Whether its wind was measured, and not assumed.

    [[nodiscard]] double start_s() const { return number * seconds_per_day - utc_offset_s; }

    /// Returns the mean of a member or a function of the steps.
    [[nodiscard]] float mean(auto value) const {
        float sum = 0;
        for (const WeatherStep& step : steps) {
            sum += std::invoke(value, step);
        }
        return sum / steps_in_day;
    }
};

/// A day's weather, with what had to be assumed to complete it.
struct DayWeather {
    HeatDay day;
    std::string gap{};                    ///< If the day cannot be used, this says what it lacks and when.
    std::set<std::string> assumptions{};  ///< Sentences for the report.
    std::vector<std::string> doubts{};    ///< Warnings about the file.
};

/// Returns the weather of day `source`, with the date, the clock and the sun of `lit_as`.
[[nodiscard]] DayWeather weather_on(DayNumber source, const HeatDay& lit_as, const WeatherLog& log,
                                    const LocalFrame& frame, const Settings& settings);

}  // namespace sunfield
