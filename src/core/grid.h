#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// A raster of square cells over the plan, stored in rows from south to north.
template <class Value>
struct Grid {
    glm::dvec2 corner{0};  ///< The south-west corner of the grid.
    double cell_m = 1;
    glm::ivec2 size{0};
    std::vector<Value> values;

    Grid() = default;
    Grid(const Box2& box, double cell, const Value& fill)
        : corner(box.min),
          cell_m(cell),
          size(glm::ceil(box.size() / cell)),
          values(static_cast<std::size_t>(size.x) * size.y, fill) {}

    [[nodiscard]] bool holds(glm::ivec2 cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
    }
    [[nodiscard]] glm::ivec2 cell_at(glm::dvec2 point) const { return glm::floor((point - corner) / cell_m); }
    [[nodiscard]] glm::dvec2 centre_of(glm::ivec2 cell) const {
        return corner + (glm::dvec2(cell) + 0.5) * cell_m;
    }
    [[nodiscard]] Box2 box() const { return {corner, corner + glm::dvec2(size) * cell_m}; }

    /// Interpolates bilinearly between the centres of cells. Points beyond the outermost centres are clamped
    /// to them.
    template <class As = double>
    [[nodiscard]] As at(glm::dvec2 point) const {
        const glm::dvec2 scaled =
            glm::clamp((point - corner) / cell_m - 0.5, glm::dvec2(0), glm::dvec2(size - 1));
        const glm::ivec2 low(scaled);
        const glm::ivec2 high = glm::min(low + 1, size - 1);
        const glm::dvec2 share = scaled - glm::dvec2(low);
        const auto row = [&](int y) {
            return glm::mix(As((*this)[{low.x, y}]), As((*this)[{high.x, y}]), share.x);
        };
        return glm::mix(row(low.y), row(high.y), share.y);
    }

    Value& operator[](glm::ivec2 cell) { return values[static_cast<std::size_t>(cell.y) * size.x + cell.x]; }
    const Value& operator[](glm::ivec2 cell) const {
        return values[static_cast<std::size_t>(cell.y) * size.x + cell.x];
    }
};

}  // namespace sunfield
