#pragma once

#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

inline constexpr double street_fov_deg = 55;

/// Stands at eye height in the open, where buildings frame a long view. Near the target and facing it, if
/// there is one.
[[nodiscard]] Camera street_camera(const Scene& scene, const CameraSettings& chosen, double aspect);

}  // namespace sunfield
