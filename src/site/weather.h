#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// The weather averaged over one hour, in W/m2, degrees Celsius and m/s.
struct WeatherHour {
    float global_horizontal = 0;
    float direct_normal = 0;
    float diffuse_horizontal = 0;
    float air_c = 20;
    float wind = 1;
    float wind_from_deg =
        std::numeric_limits<float>::quiet_NaN();  ///< Clockwise from north, or NaN if it is missing.
    bool has_own_wind =
        false;  ///< Whether the speed was measured in this hour, and not filled in from another.
};

/// A typical year of hourly weather at one station.
struct Weather {
    std::string file;
    std::string station;
    LatLon place;
    double utc_offset_h = 0;
    /// The hours from the first of January at 00:00 standard time. There are 8,760, or 8,784 with a leap day.
    std::vector<WeatherHour> hours;
    std::size_t filled_hours = 0;  ///< The number of hours whose radiation was missing and was filled in.

    /// Returns a calendar year with the right number of days for `hours`.
    [[nodiscard]] int year() const { return hours.size() == 8784 ? 2024 : 2025; }
};

}  // namespace sunfield
