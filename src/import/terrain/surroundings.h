#pragma once

#include <vector>

#include "core/grid.h"

namespace sunfield {

/// Invents the ground in the gaps of nested grids of elevations above the sea, given finest first. The first
/// must hold some data. It appends a wider grid that levels off, and makes each grid's border meet the next.
void invent_surroundings(std::vector<Grid<float>>& levels);

/// The width of the border in which a level blends into the next, as a fraction of its longer side.
inline constexpr double level_seam = 0.04;

}  // namespace sunfield
