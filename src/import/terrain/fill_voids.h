#pragma once

#include <cstdint>

#include "core/cells.h"

namespace sunfield {

/// Returns the approximate distance, in cells, from each cell to the nearest one that has a value (a chamfer
/// distance transform).
[[nodiscard]] Grid<float> distance_to_values(const Grid<float>& grid);

/// Returns a mask that is 1 in the gaps that connect to the grid's border, and 0 in cells with values and in
/// the holes that they enclose.
[[nodiscard]] Grid<std::uint8_t> open_gaps(const Grid<float>& grid);

/// Sets each cell of `coarse` to the mean of the cells of `fine` whose centres it holds, ignoring gaps. A
/// cell that holds no values stays as it is.
void average_onto(const Grid<float>& fine, Grid<float>& coarse);

/// Fills the gaps with a spline under tension (Smith and Wessel, 1990), solved from coarse to fine. The fill
/// continues the slope at a gap's edge, and gets smoother with distance. A grid with no values stays as it
/// is.
void fill_gaps(Grid<float>& grid);

/// Works like `fill_gaps` for elevations above the sea, but keeps the sea flat: gaps between cells of exactly
/// 0 become exactly 0.
void fill_ground(Grid<float>& grid);

}  // namespace sunfield
