#pragma once

#include "geo/time_zone.h"
#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

struct PlacedSun {
    glm::dvec3 to_sun{0, 0, 1};
    double solar_hour = 0;
    std::string when;  ///< The date and time, as text for a caption.
    Instant instant{};
};

/// Returns the sun at `moment`, except that an azimuth or altitude in the settings overrides the computed
/// one.
[[nodiscard]] PlacedSun sun_at(const Moment& moment, const Settings& settings, LatLon place);

/// Returns the sun at the time that the settings name, and tells the observer its position.
[[nodiscard]] PlacedSun place_sun(const Settings& settings, LatLon place, Observer& observer);

/// Returns text such as "2026-06-21T15:00:00 true solar time", with a hint about clock time.
[[nodiscard]] std::string describe(const Moment& moment);

/// Warns if the origin was set far from all the buildings, since pictures are lit by the sun at the origin.
void warn_of_far_origin(const Box2& built, Observer& observer);

}  // namespace sunfield
