#pragma once

#include "settings/settings.h"
#include "sun/position.h"

namespace sunfield {

/// The sun's position and the solar time that a picture is lit by.
struct SunInSky {
    double azimuth_deg = 0;
    double altitude_deg = 0;
    double solar_hour = 0;

    [[nodiscard]] glm::dvec3 to_sun() const { return direction_at(azimuth_deg, altitude_deg); }
};

/// Returns whether the settings override the sun's azimuth or altitude.
[[nodiscard]] inline bool is_by_hand(const SunSettings& sun) {
    return sun.azimuth_deg || sun.altitude_deg;
}

/// Returns the sun at `instant`, with any azimuth or altitude in `chosen` overriding the computed one.
[[nodiscard]] SunInSky sun_in_sky(Instant instant, const SunSettings& chosen, LatLon place);

}  // namespace sunfield
