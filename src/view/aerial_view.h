#pragma once

#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

/// Returns a camera that fills the picture with the site, from whichever side shows it best. Any value that
/// `chosen` sets is kept.
[[nodiscard]] Camera aerial_camera(const Scene& scene, const CameraSettings& chosen, double aspect);

}  // namespace sunfield
