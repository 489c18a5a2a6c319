#pragma once

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// The limit on trees scattered in woods, and separately on trees taken from a canopy.
inline constexpr std::size_t max_made_trees = 400'000;

/// Plants the listed trees, then those of the canopy height model, and then the woods wherever the canopy has
/// no value. The site must already have its terrain, and the cover that `lay_cover` made from `land`.
void plant_trees(const Land& land, const Grid<float>& canopy, Site& site, const Settings& settings,
                 Summary& summary);

}  // namespace sunfield
