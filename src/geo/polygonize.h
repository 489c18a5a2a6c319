#pragma once

#include <cstdint>

#include "core/grid.h"

namespace sunfield {

/// Returns the wound polygons around the cells that are not zero, with their stair-stepped edges straightened
/// to within a cell.
[[nodiscard]] Footprint outlines_of(const Grid<std::uint8_t>& mask);

}  // namespace sunfield
