#pragma once

#include "scene/scene.h"

namespace sunfield {

using Points = std::vector<glm::dvec3>;

/// Points that stand for what a picture is of: the buildings, or else the land and its trees.
[[nodiscard]] Points landmarks(const Scene& scene);

/// The box around that.
[[nodiscard]] Box3 subject(const Scene& scene);

}  // namespace sunfield
