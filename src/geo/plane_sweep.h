#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// GEOS and GLU take time with the square of a jagged polygon's size. Above this many points the sweep is
/// used.
inline constexpr std::size_t points_worth_a_sweep = 2000;

struct SweptPolygon {
    /// Each three are an anticlockwise triangle. The points of all the rings are numbered in one series.
    std::vector<std::uint32_t> triangles;

    /// No ring touches itself or another, and every hole lies directly in the outer ring. So it is valid.
    bool is_simple = true;
};

/// Checks and triangulates a polygon in O(n log n) time, whatever its shape and winding. Returns nothing if
/// two edges cross. No point may repeat the one before it.
[[nodiscard]] std::optional<SweptPolygon> sweep(const Polygon& polygon);

}  // namespace sunfield
