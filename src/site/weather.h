#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// Means over the hour, in W/m2, degrees Celsius and m/s.
struct WeatherHour {
    float global_horizontal = 0;
    float direct_normal = 0;
    float diffuse_horizontal = 0;
    float air_c = 20;
    float wind = 1;
};

/// A typical year.
struct Weather {
    std::string file;
    std::string station;
    LatLon place;
    double utc_offset_h = 0;
    std::vector<WeatherHour>
        hours;  ///< From the first of January at 00:00 standard time: 8,760, or 8,784 with a leap day.
    std::size_t filled_hours = 0;  ///< Whose radiation was missing.

    /// Of the calendar that the hours are laid on.
    [[nodiscard]] int year() const { return hours.size() == 8784 ? 2024 : 2025; }
};

}  // namespace sunfield
