#pragma once

#include <vector>

#include "core/grid.h"

namespace sunfield {

/// Returns one to three nested grids with no values, finest first. The first lies over `focus`, unless that
/// is empty, and the last holds `known` with a margin. `data_cell_m` is the spacing of the finest data.
[[nodiscard]] std::vector<Grid<float>> lay_out_levels(const Box2& focus, const Box2& known,
                                                      double data_cell_m);

}  // namespace sunfield
