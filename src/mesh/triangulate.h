#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// Triangulates a valid, wound polygon without adding points. Returns anticlockwise triangles, as indices
/// into the polygon's points counted ring after ring. Throws an Error if the tessellator fails.
[[nodiscard]] std::vector<std::uint32_t> triangulate(const Polygon& polygon);

}  // namespace sunfield
