#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sunfield {

/// The sun's position at one moment, and its times on that day. Times are ISO 8601: with an offset if they
/// are clock time, without one if they are true solar time.
struct SunReport {
    std::string time;
    std::string utc;
    bool is_solar_time = false;
    double altitude_deg = 0;           ///< The geometric altitude, without refraction.
    double apparent_altitude_deg = 0;  ///< The altitude with refraction in standard air.
    double azimuth_deg = 0;            ///< The direction, clockwise from true north.
    std::string solar_noon;
    std::optional<std::string> sunrise;  ///< Absent in polar day and night.
    std::optional<std::string> sunset;
    bool is_polar_day = false;    ///< The sun stays above the horizon all day.
    bool is_polar_night = false;  ///< The sun stays below the horizon all day.
};

/// Computes the sun's position, sunrise and sunset. `place` is "LAT,LON" in degrees. `time` is clock time if
/// it has an offset or if `zone` is given (a name such as "Europe/Zurich", or an offset), and true solar time
/// otherwise. Throws InputError.
[[nodiscard]] SunReport locate_sun(std::string_view place, std::string_view time, std::string_view zone = {});

}  // namespace sunfield
