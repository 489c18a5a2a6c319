#pragma once

#include "site/weather.h"
#include "study/days.h"
#include "sunfield/observer.h"

namespace sunfield {

/// A part of an hour in which there is daylight.
struct Daytime {
    Date date;
    int month = 0;
    glm::dvec3 to_sun{0, 0, 1};
    WeatherHour weather;
    float hours = 1;
};

struct WeatherYear {
    std::vector<Daytime>
        times;  ///< By time of day and then by date, so that the sun moves little from one to the next.
    std::string source;  ///< For a report.
};

/// Warns of a clock that does not fit the radiation, and of a station far away. With no weather, the sky is
/// always clear.
[[nodiscard]] WeatherYear weather_year(const std::optional<Weather>& weather, LatLon site,
                                       const Settings& settings, Observer& observer);

/// The minutes to add to its clock so that direct and diffuse light best add up to the global.
[[nodiscard]] int best_shift_min(const Weather& weather);

}  // namespace sunfield
