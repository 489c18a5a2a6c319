#pragma once

#include <cstdint>

#include "core/cells.h"

namespace sunfield {

/// For each cell, about how many cells away the nearest value is.
[[nodiscard]] Grid<float> distance_to_values(const Grid<float>& grid);

/// 1 in the gaps that connect to the grid's border, and 0 in values and in the holes that they enclose.
[[nodiscard]] Grid<std::uint8_t> open_gaps(const Grid<float>& grid);

/// Gives each cell of `coarse` the mean of the values whose centres it holds, if there are any.
void average_onto(const Grid<float>& fine, Grid<float>& coarse);

/// Spans the gaps with a spline under tension (Smith and Wessel, 1990), solved from coarse to fine. It takes
/// up the slope at a gap's edge, and forgets detail with distance. A grid with no values stays as it is.
void fill_gaps(Grid<float>& grid);

/// Likewise for elevations above the sea: between cells of exactly 0, gaps become exactly 0.
void fill_ground(Grid<float>& grid);

}  // namespace sunfield
