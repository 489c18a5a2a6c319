#pragma once

#include "settings/settings.h"
#include "sun/position.h"

namespace sunfield {

/// The sun of a picture.
struct SunInSky {
    double azimuth_deg = 0;
    double altitude_deg = 0;
    double solar_hour = 0;

    [[nodiscard]] glm::dvec3 to_sun() const { return direction_at(azimuth_deg, altitude_deg); }
};

[[nodiscard]] inline bool is_by_hand(const SunSettings& sun) {
    return sun.azimuth_deg || sun.altitude_deg;
}

/// At `instant`, but for whatever the settings place by hand.
[[nodiscard]] SunInSky sun_in_sky(Instant instant, const SunSettings& chosen, LatLon place);

}  // namespace sunfield
