#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// Anticlockwise triangles that cover a valid, wound polygon, as indices into its points counted ring after
/// ring. No point is added.
[[nodiscard]] std::vector<std::uint32_t> triangulate(const Polygon& polygon);

}  // namespace sunfield
