#pragma once

#include <optional>

#include "core/geometry.h"

namespace sunfield {

/// A moment, in seconds since 1970-01-01T00:00Z with no leap seconds. UT1 is taken as UTC.
struct Instant {
    double unix_s = 0;
};

inline constexpr double seconds_per_day = 86400;

/// Half the angle that the sun's disc spans.
inline constexpr double sun_radius_deg = 0.2666;

/// The centre of the sun's disc, seen from the ground.
struct SunPosition {
    double azimuth_deg = 0;
    double altitude_deg = 0;           ///< Geometric.
    double apparent_altitude_deg = 0;  ///< With refraction at 1013.25 hPa and 12 C.
};

[[nodiscard]] SunPosition sun_position(Instant instant, LatLon place);

/// The apparent altitude, but with a refraction that tails off after sunset where tables drop it at once, so
/// that twilight does not jump.
[[nodiscard]] double smooth_apparent_altitude_deg(const SunPosition& sun);

/// What a sundial at that longitude shows, counted like `Instant::unix_s`.
[[nodiscard]] double true_solar_time(Instant instant, double lon);
[[nodiscard]] Instant from_true_solar_time(double solar_s, double lon);

/// Rise and set are when the top of the disc touches a sea-level horizon. Either may not happen.
struct SunDay {
    Instant noon;
    std::optional<Instant> rise;
    std::optional<Instant> set;
};

/// The day whose solar noon is nearest to `instant`.
[[nodiscard]] SunDay sun_day(Instant instant, LatLon place);

/// A mid-afternoon with the sun well up: at the equinox if that will do, else nearer to midsummer.
[[nodiscard]] Instant pleasant_afternoon(LatLon place);

}  // namespace sunfield
