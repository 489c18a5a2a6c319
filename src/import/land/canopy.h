#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/terrain.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether a canopy seems to hold elevations: it lies on the terrain wherever nothing stands, or, on a
/// site without relief, covers its whole extent and nowhere comes down to the ground.
[[nodiscard]] bool holds_elevations(const Grid<float>& canopy, const Terrain& terrain,
                                    const Settings& settings);

/// Reads a canopy height model, in metres above the ground and with NaN where the rasters have no value. The
/// grid is empty if there are no inputs.
[[nodiscard]] Grid<float> read_canopy(std::span<const Input> inputs, const Settings& settings, LatLon origin,
                                      std::vector<std::string>& warnings);

/// Finds trees whose crowns fill a grid of heights above the ground: one at each peak, and more where those
/// leave canopy uncovered. Returns the tallest first, and stops at `most` trees.
[[nodiscard]] std::vector<ListedTree> trees_in_canopy(const Grid<float>& heights, std::size_t most);

}  // namespace sunfield
