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

/// Heights above the ground; NaN where the rasters have none. Empty if there are no inputs.
[[nodiscard]] Grid<float> read_canopy(std::span<const Input> inputs, const Settings& settings, LatLon origin,
                                      std::vector<std::string>& warnings);

/// Trees whose crowns fill a grid of heights above the ground, the tallest first: one at each peak, and more
/// where those leave the canopy bare. It stops at `most`.
[[nodiscard]] std::vector<ListedTree> trees_in_canopy(const Grid<float>& heights, std::size_t most);

}  // namespace sunfield
