#pragma once

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Most trees to scatter in woods, and most to take from a canopy.
inline constexpr std::size_t max_made_trees = 400'000;

/// Plants the listed trees, those of the canopy, and the woods where that has no value. The site has its
/// terrain, and the cover that was laid from `land`.
void plant_trees(const Land& land, const Grid<float>& canopy, Site& site, const Settings& settings,
                 Summary& summary);

}  // namespace sunfield
