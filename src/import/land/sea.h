#pragma once

#include <vector>

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// Returns, for each level of the terrain, the signed distance to the shore in metres, which is positive at
/// sea. The result is empty if there is no sea. If `land` does not map the sea, the sea found in the terrain
/// is added to its patches.
[[nodiscard]] std::vector<Grid<float>> find_sea(Land& land, const Site& site, const Settings& settings);

/// Returns the sea's elevation in metres. Relief is exaggerated about this level, so exaggeration does not
/// move it.
[[nodiscard]] double sea_level_of(const Terrain& terrain, const Settings& settings);

/// Returns, for each cell of `like`, the signed distance in metres to the edge of the water among `shapes`.
/// It is positive in the water.
[[nodiscard]] Grid<float> distance_into_water(const Cover& shapes, const Grid<float>& like);

/// Blends a level's values into those of the next coarser level, toward its border.
void meet_coarser(Grid<float>& fine, const Grid<float>& coarse);

}  // namespace sunfield
