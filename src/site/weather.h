#pragma once

#include <string>
#include <vector>

#include "core/cells.h"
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

/// What a weather file states for one span of time. Nothing is filled in: what is missing is NaN.
struct WeatherReading {
    float air_c = no_value;
    float humidity_pct = no_value;
    float dew_point_c = no_value;
    float wind_m_s = no_value;  ///< The speed at 10 m.
    float wind_from_deg = no_value;
    float global_w_m2 = no_value;
    float direct_w_m2 = no_value;  ///< The beam, on a plane that faces the sun.
    float diffuse_w_m2 = no_value;
    float sky_long_w_m2 = no_value;  ///< The sky's long-wave radiation on a level plane.
    float cloud_tenths = no_value;
};

struct WeatherRecord {
    double start_s = 0;  ///< In the seconds of `Instant`.
    double end_s = 0;
    int utc_offset_s = 0;
    WeatherReading reading{};
};

/// Weather from a plain table, which has any number of days, and no station.
struct WeatherTable {
    std::string file;
    std::vector<WeatherRecord> records;  ///< They are in order of time, and do not overlap.
    bool has_offsets = true;      ///< If it is false, the times are those of a clock, read as if in UTC.
    bool is_of_instants = false;  ///< Whether each row has one time, around which its span was laid.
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
    std::vector<WeatherReading> readings{};  ///< The same hours as the file has them, with their gaps.

    /// Returns a calendar year with the right number of days for `hours`.
    [[nodiscard]] int year() const { return hours.size() == 8784 ? 2024 : 2025; }
};

}  // namespace sunfield
