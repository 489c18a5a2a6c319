#pragma once

#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

inline constexpr double street_fov_deg = 55;

/// Returns a camera that looks along a street. For the lawn view, or if there is no street, it stands in the
/// open, where buildings frame a long view. If `chosen` has a target, the camera stands near it and faces it.
[[nodiscard]] Camera street_camera(const Scene& scene, const CameraSettings& chosen, double aspect);

}  // namespace sunfield
