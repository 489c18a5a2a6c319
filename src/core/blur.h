#pragma once

#include "core/grid.h"

namespace sunfield {

/// Replaces each value by the mean of the square that reaches `radius` cells from it. The grid is extended by
/// repeating its border values.
void box_blur(Grid<float>& grid, int radius);

/// Applies three box blurs, which approximate a Gaussian blur with a standard deviation of `radius` cells.
void blur(Grid<float>& grid, int radius);

}  // namespace sunfield
