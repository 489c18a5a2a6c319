#pragma once

#include "core/grid.h"

namespace sunfield {

/// Replaces each value by the mean of the square that reaches `radius` cells from it. The border's values
/// carry on outward. Three of these are close to a Gaussian.
void box_blur(Grid<float>& grid, int radius);

}  // namespace sunfield
