#pragma once

#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield {

using Points = std::vector<glm::dvec3>;

/// Points that stand for what a picture is of: the buildings, or else the land and its trees.
[[nodiscard]] Points landmarks(const Scene& scene);

/// The box around that.
[[nodiscard]] Box3 subject(const Scene& scene);

/// If the buildings lie so far apart that a view of all would show only specks: the box around the largest
/// group of them, which the automatic aerial view shows instead. Otherwise, or if the camera is aimed, empty.
[[nodiscard]] Box3 busiest_spot(const Scene& scene, const CameraSettings& chosen);

}  // namespace sunfield
