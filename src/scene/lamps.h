#pragma once

#include <glm/ext/vector_uint2_sized.hpp>

#include "scene/scene.h"

namespace sunfield {

/// Returns a map that gives, for each cell of the ground, the light from street lamps and the nearness to a
/// road's centre line. Roads come from the land cover. If it has none, they are guessed from the gaps between
/// buildings.
[[nodiscard]] Grid<glm::u8vec2> light_streets(const Scene& scene);

}  // namespace sunfield
