#pragma once

#include "scene/scene.h"
#include "site/streetscape.h"

namespace sunfield {

/// Returns straight streets that run along the long gaps between the scene's buildings.
[[nodiscard]] std::vector<Way> infer_streets(const Scene& scene, const std::vector<Ring>& outlines);

}  // namespace sunfield
