#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.h"
#include "site/years.h"

namespace sunfield {

/// The kinds of land cover. Shaders read them as the channels of two textures, in this order.
enum class CoverKind { water, road, paving, building, lawn, meadow, wood, sand };
inline constexpr std::size_t cover_kinds = 8;

[[nodiscard]] constexpr std::string_view name_of(CoverKind kind) {
    constexpr std::array<std::string_view, cover_kinds> names{"water", "road",   "paving", "building",
                                                              "lawn",  "meadow", "wood",   "sand"};
    return names.at(static_cast<std::size_t>(kind));
}

/// One piece of land cover, which is either an area or a line with a width.
struct CoverShape {
    CoverKind kind = CoverKind::lawn;
    Polygon area{};  ///< A valid, wound polygon, or empty if the shape is a line.
    std::vector<glm::dvec2> line{};
    double width_m = 0;
    std::string material{};  ///< What the data says that it is made of, in lower case, if it says anything.
    bool is_of_option = false;  ///< Whether a design option lays it.
    bool is_raised = false;     ///< Whether it lies on a bridge, and so is not painted on the ground.
    bool is_garden = false;     ///< Whether it is the lawn of an invented plot, which decoration may plant.
    bool is_wetland = false;
    Years years{};  ///< Only what a growth scenario invented has dates, and the ground under buildings.
};

/// The land cover of a site. Later shapes paint over earlier ones.
struct Cover {
    std::vector<CoverShape> shapes;
    Box2 mapped;  ///< The box in which the shapes are complete. Inside it, they alone say what is water.
};

/// One cell of a signed distance field for each kind of cover. A byte is the distance from the cell's centre
/// to that kind's edge: 128 on the edge and more inside, in steps of 1/`cover_steps_per_cell` of a cell.
/// Interpolating it gives an edge that stays crisp far below a cell's size.
using CoverCell = std::array<std::uint8_t, cover_kinds>;
inline constexpr double cover_steps_per_cell = 32;

/// Rasterises the cover within `box` into distance fields. Kinds do not overlap, and shapes of one kind that
/// touch leave no seam. The cost depends on what lies in the box.
[[nodiscard]] Grid<CoverCell> paint_cover(const Cover& cover, const Box2& box, double cell_m);

}  // namespace sunfield
