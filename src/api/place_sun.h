#pragma once

#include "geo/time_zone.h"
#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

struct PlacedSun {
    glm::dvec3 to_sun{0, 0, 1};
    double solar_hour = 0;
    std::string when;  ///< For a caption.
};

/// At `moment`, but for whatever the settings place by hand.
[[nodiscard]] PlacedSun sun_at(const Moment& moment, const Settings& settings, LatLon place);

/// At the time that the settings name. Tells the observer where that is.
[[nodiscard]] PlacedSun place_sun(const Settings& settings, LatLon place, Observer& observer);

/// Such as "2026-06-21T15:00:00 true solar time", with a hint at clock time.
[[nodiscard]] std::string describe(const Moment& moment);

/// Pictures are lit by the sun of the origin, so this warns if that was pinned far from all the buildings.
void warn_of_far_origin(const Box2& built, Observer& observer);

}  // namespace sunfield
