#pragma once

#include "site/terrain.h"

namespace sunfield {

/// For each level of the terrain, the height above the ground up to which other terrain hides the sun:
/// negative where the ground is sunlit. One sweep away from the sun finds it, whatever is in view.
void shade_terrain(const Terrain& terrain, glm::dvec3 to_sun, std::vector<Grid<float>>& depths);

}  // namespace sunfield
