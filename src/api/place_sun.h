#pragma once

#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

/// The direction to the sun that the settings ask for. Tells the observer where it is, and by which clock.
[[nodiscard]] glm::dvec3 place_sun(const SunSettings& settings, LatLon place, Observer& observer);

}  // namespace sunfield
