#pragma once

#include <vector>

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// For each level of the terrain, the distance to the sea's shore: positive at sea. Empty if there is no sea.
/// Where the land does not map the sea, what the terrain shows of it is added to the patches.
[[nodiscard]] std::vector<Grid<float>> find_sea(Land& land, const Site& site, const Settings& settings);

/// The sea's elevation. Relief is exaggerated about it, so that leaves it where it is.
[[nodiscard]] double sea_level_of(const Terrain& terrain, const Settings& settings);

/// The distance from each cell of a grid to the edge of the water among `shapes`: positive in it.
[[nodiscard]] Grid<float> distance_into_water(const Cover& shapes, const Grid<float>& like);

/// Fades a level's values into those of the next, toward its border.
void meet_coarser(Grid<float>& fine, const Grid<float>& coarse);

}  // namespace sunfield
