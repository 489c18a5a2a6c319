#pragma once

#include <optional>

#include "core/geometry.h"

namespace sunfield {

/// A moment, in seconds since 1970-01-01T00:00Z with no leap seconds. UT1 is taken as UTC.
struct Instant {
    double unix_s = 0;
};

inline constexpr double seconds_per_day = 86400;

/// The angular radius of the sun's disc.
inline constexpr double sun_radius_deg = 0.2666;

/// The position of the centre of the sun's disc, as seen from the ground.
struct SunPosition {
    double azimuth_deg = 0;
    double altitude_deg = 0;           ///< The geometric altitude, without refraction.
    double apparent_altitude_deg = 0;  ///< The altitude with refraction at 1013.25 hPa and 12 C.
};

[[nodiscard]] SunPosition sun_position(Instant instant, LatLon place);

/// Returns the apparent altitude with a refraction that fades out after sunset. The usual formula drops
/// refraction at once there, which would make twilight jump.
[[nodiscard]] double smooth_apparent_altitude_deg(const SunPosition& sun);

/// Returns the time that a sundial at that longitude shows, in seconds counted like `Instant::unix_s`.
[[nodiscard]] double true_solar_time(Instant instant, double lon);
[[nodiscard]] Instant from_true_solar_time(double solar_s, double lon);

/// The solar noon, sunrise and sunset of one day. The sun rises and sets when the top of its disc touches a
/// sea-level horizon. `rise` or `set` is empty if it does not happen on that day.
struct SunDay {
    Instant noon;
    std::optional<Instant> rise;
    std::optional<Instant> set;
};

/// Returns the events of the day whose solar noon is nearest to `instant`.
[[nodiscard]] SunDay sun_day(Instant instant, LatLon place);

/// Returns a mid-afternoon with the sun well up: at the spring equinox if the sun is high enough then, and
/// otherwise nearer to midsummer.
[[nodiscard]] Instant pleasant_afternoon(LatLon place);

}  // namespace sunfield
