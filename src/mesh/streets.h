#pragma once

#include "scene/scene.h"

namespace sunfield {

/// Footprints do not say what the ground is. Gaps narrow enough to be streets and squares count as built up,
/// with a margin around the outermost buildings. See `Scene::streets`.
[[nodiscard]] Grid<std::uint8_t> find_streets(const Scene& scene);

}  // namespace sunfield
