#pragma once

#include "scene/scene.h"

namespace sunfield {

/// Guesses where the ground is street, since footprints do not say. The result is street where buildings
/// stand close together, and fades to open land where they thin out. See `Scene::streets`.
[[nodiscard]] Grid<std::uint8_t> find_streets(const Scene& scene);

}  // namespace sunfield
