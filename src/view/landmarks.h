#pragma once

#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield {

using Points = std::vector<glm::dvec3>;

/// Returns sample points of what a picture should frame: the buildings, or else the land and its trees.
[[nodiscard]] Points landmarks(const Scene& scene);

/// Returns the bounding box of what a picture should frame.
[[nodiscard]] Box3 subject(const Scene& scene);

/// Returns the box around the largest group of buildings if they lie so far apart that a view of them all
/// would show only specks. The automatic aerial view frames that box instead. The box is empty otherwise, or
/// if the user has aimed the camera.
[[nodiscard]] Box3 busiest_spot(const Scene& scene, const CameraSettings& chosen);

}  // namespace sunfield
