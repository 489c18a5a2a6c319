#pragma once

#include "site/terrain.h"

namespace sunfield {

/// Computes, for each level of the terrain, the height above the ground up to which other terrain hides the
/// sun. The height is negative where the ground is sunlit. It takes one sweep away from the sun, and does not
/// depend on the view.
void shade_terrain(const Terrain& terrain, glm::dvec3 to_sun, std::vector<Grid<float>>& depths);

}  // namespace sunfield
