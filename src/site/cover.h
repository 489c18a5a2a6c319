#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/grid.h"

namespace sunfield {

/// Shaders read these as the channels of two textures, in this order.
enum class CoverKind { water, road, paving, building, lawn, meadow, wood, sand };
inline constexpr std::size_t cover_kinds = 8;

/// An area, or a line with a width.
struct CoverShape {
    CoverKind kind = CoverKind::lawn;
    Polygon area{};  ///< Valid and wound; empty for a line.
    std::vector<glm::dvec2> line{};
    double width_m = 0;
};

/// What the ground is used for. Later shapes paint over earlier ones.
struct Cover {
    std::vector<CoverShape> shapes;
    Box2 mapped;  ///< Where the shapes are complete: inside it, they alone say what is water.
};

/// For each kind, the distance from a cell's centre to that kind's edge: 128 on it, more inside, in steps of
/// 1/`cover_steps_per_cell` of a cell. Interpolated, it gives an edge that is crisp far below a cell's size.
using CoverCell = std::array<std::uint8_t, cover_kinds>;
inline constexpr double cover_steps_per_cell = 32;

/// Kinds do not overlap, and shapes of one kind that touch leave no seam. It costs what lies in the box.
[[nodiscard]] Grid<CoverCell> paint_cover(const Cover& cover, const Box2& box, double cell_m);

}  // namespace sunfield
