#pragma once

#include "flow/flow_field.h"
#include "flow/flow_solver.h"
#include "flow/grid_plan.h"

namespace sunfield {

/// When a flow counts as steady. The change is the root mean square change of the scalar speed at head height
/// in one round, over the inflow's speed at 10 m.
struct SettlingRule {
    static constexpr int iterations_in_round = 20;

    double most_change = 0.002;
    int most_iterations = 600;
};

/// How a flow came to rest on its finest grid.
struct Convergence {
    std::vector<float> changes;  ///< The change in each round.
    float mass_error = 0;        ///< See `FlowSolver::mass_error`.
    bool has_settled = false;

    [[nodiscard]] int iterations() const {
        return SettlingRule::iterations_in_round * static_cast<int>(changes.size());
    }
};

/// The wind from one direction around one state of a site.
struct SolvedWind {
    /// The wind up to head height over the studied ground and its roofs. If the flow has not settled, this is
    /// the mean over the second half of the iterations.
    FlowField at_heads;
    FlowField throughout;  ///< The wind in the cells that were asked for, if any were.
    Convergence convergence;
};

/// Finds steady winds around one state of a site. Each starts from its solution on coarser grids.
class SteadyFlow {
public:
    SteadyFlow(const GridPlan& plan, const Obstacles& obstacles);

    [[nodiscard]] const FlowDomain& domain() const { return domains_.front(); }

    /// Solves for the wind from `from_deg`, and fills the fields of `wind`, whose cells the caller has
    /// chosen. It starts from `guess` if that has a domain, and leaves its own solution there. `progress` is
    /// told about how much is done. Throws Error if the solution grows without bound.
    void solve(const Inflow& inflow, double from_deg, const SettlingRule& rule,
               const std::function<void(double)>& progress, FlowGuess& guess, SolvedWind& wind) const;

private:
    std::vector<FlowDomain> domains_;  ///< From the finest grid to the coarsest.
};

/// Returns about how many bytes it takes to solve a flow on a grid.
[[nodiscard]] double bytes_to_solve(const FlowGrid& grid);

}  // namespace sunfield
