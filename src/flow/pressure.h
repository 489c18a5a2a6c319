#pragma once

#include "flow/flow_grid.h"

namespace sunfield {

/// Solves for the change of pressure that balances the mass in every cell, by multigrid. Vertical lines are
/// solved exactly, so only x and y are coarsened, and each only where its cells are the narrowest.
class PressureSolver {
public:
    /// The equations on one grid: in each cell, the sum over its faces of `coupling` times the drop in
    /// `change` equals `inflow`.
    struct Level {
        std::array<GridAxis, 2> axes;
        /// The distance across each face between two centres. At an outlet it runs to where the finest grid
        /// has its zero of pressure.
        std::array<std::vector<double>, 2> gaps;
        FieldLayout layout;
        std::array<Field, 3> coupling;  ///< For each cell's lower faces.
        Field inflow;
        Field change;  ///< It is always zero in the ghosts.
        std::array<Field, 2>
            colours;  ///< For each place in a row, 1 if it is an even real cell, or an odd one.
        std::array<std::vector<int>, 2>
            parents;  ///< On each axis, the cell of the next level that holds each.
        std::array<std::vector<int>, 2> children;  ///< On each axis, each cell's first in the level before.
    };

    explicit PressureSolver(const FlowGrid& grid);

    /// The caller fills this level's `coupling` and `inflow`, and reads its `change`.
    [[nodiscard]] Level& finest() { return levels_.front(); }

    /// Must be called after the finest level's `coupling` has changed.
    void coarsen_coupling();

    /// Estimates `change` with one cycle. Returns the multiple of it that leaves the least error, which keeps
    /// a poor estimate from doing harm.
    [[nodiscard]] float solve();

private:
    void cycle(std::size_t depth);

    std::vector<Level> levels_;
};

}  // namespace sunfield
