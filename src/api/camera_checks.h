#pragma once

#include <span>

#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Warns of each camera position or target whose first two numbers look like the site's latitude and
/// longitude, and tells what that place is in metres.
void warn_of_camera_in_degrees(const CameraSettings& camera, std::span<const Keyframe> keyframes,
                               LatLon origin, Observer& observer);

}  // namespace sunfield
