#pragma once

#include "core/grid.h"

namespace sunfield {

/// Replaces each value by the mean of the square that reaches `radius` cells from it. The border's values
/// carry on outward.
void box_blur(Grid<float>& grid, int radius);

/// Three of those, which are close to a Gaussian with a standard deviation of `radius` cells.
void blur(Grid<float>& grid, int radius);

}  // namespace sunfield
