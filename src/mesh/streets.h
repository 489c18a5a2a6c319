#pragma once

#include "scene/scene.h"

namespace sunfield {

/// Footprints do not say what the ground is. It is taken for street where buildings stand close together,
/// and fades to open land where they thin out. See `Scene::streets`.
[[nodiscard]] Grid<std::uint8_t> find_streets(const Scene& scene);

}  // namespace sunfield
