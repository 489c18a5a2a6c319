#pragma once

#include <glm/ext/vector_uint2_sized.hpp>

#include "scene/scene.h"

namespace sunfield {

/// For each cell of the ground, the light of street lamps on it, and how near it is to the middle of a road.
/// Roads come from the land cover. A site with none has them guessed from the gaps between its buildings.
[[nodiscard]] Grid<glm::u8vec2> light_streets(const Scene& scene);

}  // namespace sunfield
