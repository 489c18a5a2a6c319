#pragma once

#include "growth/obstacles.h"
#include "growth/scenario.h"
#include "growth/zoning_map.h"

namespace sunfield {

/// A higher building on the footprint of an old one.
struct Rebuild {
    NewBuilding building;
    double gain_m2 = 0;  ///< The floor area that it adds.
};

/// Returns every rebuilding that zoning makes worthwhile, in a random order in which the older buildings and
/// those with the most to gain tend to come first.
[[nodiscard]] std::vector<Rebuild> possible_rebuilds(const Site& site, const GrowthObstacles& obstacles,
                                                     const ZoningMap& zoning, int year, int seed);

}  // namespace sunfield
