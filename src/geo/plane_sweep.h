#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// Polygons with more points than this use the plane sweep, because GEOS and GLU take quadratic time on
/// jagged ones.
inline constexpr std::size_t points_worth_a_sweep = 2000;

struct SweptPolygon {
    /// Three point indices for each anticlockwise triangle. The points of all the rings are numbered in one
    /// series.
    std::vector<std::uint32_t> triangles;

    /// Whether no ring touches itself or another and every hole lies directly in the outer ring, which makes
    /// the polygon valid.
    bool is_simple = true;
};

/// Checks and triangulates a polygon in O(n log n) time, whatever its shape and winding. Returns nothing if
/// two edges cross. No point may repeat the one before it.
[[nodiscard]] std::optional<SweptPolygon> sweep(const Polygon& polygon);

}  // namespace sunfield
