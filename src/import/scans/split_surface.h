#pragma once

#include "import/scans/scan.h"

// These functions tell the ground, roofs and plants apart in a surface that has no classes.

namespace sunfield {

/// Returns the cells of a surface that are open ground, with gaps under all that stands on it.
[[nodiscard]] Grid<float> open_ground(const Grid<float>& surface);

/// Fills the scan's roofs and plants with what the surface has above the scan's `filled_ground`. What is made
/// of planes is a roof, and the rest is plants, or a roof too unless `has_plants`.
void find_standing(const Grid<float>& surface, bool has_plants, Scan& scan);

/// Leaves a grid only the cells of which at least `least_share` of the neighbours have a value too.
void drop_specks(Grid<float>& grid, float least_share);

}  // namespace sunfield
