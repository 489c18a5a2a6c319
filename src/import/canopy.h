#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/land.h"
#include "settings/settings.h"
#include "sunfield/input.h"

namespace sunfield {

/// Heights above the ground; NaN where the rasters have none. Empty if there are no inputs.
[[nodiscard]] Grid<float> read_canopy(std::span<const Input> inputs, const Settings& settings, LatLon origin,
                                      std::vector<std::string>& warnings);

/// Trees whose crowns fill a grid of heights above the ground, the tallest first: one at each peak, and more
/// where those leave the canopy bare. It stops at `most`.
[[nodiscard]] std::vector<ListedTree> trees_in_canopy(const Grid<float>& heights, std::size_t most);

}  // namespace sunfield
