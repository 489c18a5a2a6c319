#pragma once

#include <optional>
#include <span>

#include "flow/flow_grid.h"
#include "site/site.h"

namespace sunfield {

/// The grid of a wind study, with the facts that it was chosen by.
struct GridPlan {
    FlowGrid grid;
    double cell_m = 0;     ///< The width of the cells over the ground that is studied.
    double tallest_m = 0;  ///< The height of the tallest building on or near that ground.

    Box2 focus{};  ///< The box around that ground, in the grid's axes.

    /// Returns the part of the grid, in its own axes, in which a whole field is worth keeping.
    [[nodiscard]] Box3 pictured() const;

    /// Returns the width up to which cells still resolve the buildings around the studied ground.
    [[nodiscard]] double resolved_m() const;
};

/// Plans one grid for every wind direction and for all the `sites`, which are states of one place. Its axes
/// and its faces lie along as many walls as they can. Cells are `cell_m` wide over the points of `focus`, and
/// grow outward from there.
[[nodiscard]] GridPlan plan_grid(std::span<const Site* const> sites, std::span<const glm::dvec2> focus,
                                 double cell_m);

}  // namespace sunfield
