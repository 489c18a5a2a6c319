#pragma once

#include <cstdint>

#include "core/grid.h"

namespace sunfield {

/// Returns the outline of each group of cells that have the same value and share edges, with that value.
/// Cells of zero are left out. The rings are not wound.
[[nodiscard]] std::vector<std::pair<std::uint8_t, Polygon>> regions_of(const Grid<std::uint8_t>& grid);

[[nodiscard]] std::vector<std::pair<std::int32_t, Polygon>> regions_of(const Grid<std::int32_t>& grid);

/// Returns the wound polygons around the cells that are not zero, with their stair-stepped edges straightened
/// to within a cell.
[[nodiscard]] Footprint outlines_of(const Grid<std::uint8_t>& mask);

}  // namespace sunfield
