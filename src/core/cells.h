#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/grid.h"

// These helpers serve grids in which some cells have no value. Such a cell is called a gap, and holds NaN.

namespace sunfield {

inline constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

[[nodiscard]] inline bool is_gap(float value) {
    return std::isnan(value);
}

template <class Value, class Visit>
void for_each_cell(const Grid<Value>& grid, Visit visit) {
    for (int y = 0; y < grid.size.y; ++y) {
        for (int x = 0; x < grid.size.x; ++x) {
            visit(glm::ivec2(x, y));
        }
    }
}

/// Returns a grid with the same layout, in which each cell holds the result of `change` on its value.
template <class Value, class Change>
[[nodiscard]] auto mapped(const Grid<Value>& grid, Change change) {
    Grid<decltype(change(Value()))> result;
    result.corner = grid.corner;
    result.cell_m = grid.cell_m;
    result.size = grid.size;
    result.values.resize(grid.values.size());
    std::ranges::transform(grid.values, result.values.begin(), change);
    return result;
}

/// Returns a grid with the same layout as `like`, filled with `fill`.
template <class Value, class Other>
[[nodiscard]] Grid<Value> grid_like(const Grid<Other>& like, Value fill) {
    return mapped(like, [fill](const Other&) { return fill; });
}

/// Returns the value of a cell, or of the nearest border cell if it lies outside the grid.
[[nodiscard]] inline float nearest(const Grid<float>& grid, glm::ivec2 cell) {
    return grid[{std::clamp(cell.x, 0, grid.size.x - 1), std::clamp(cell.y, 0, grid.size.y - 1)}];
}

/// Tells whether a point is inside a box or on its border. Returns false for a point that is not finite.
[[nodiscard]] inline bool lies_in(const Box2& box, glm::dvec2 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
}

[[nodiscard]] inline double longer_side(const Box2& box) {
    return std::max(box.size().x, box.size().y);
}

}  // namespace sunfield
