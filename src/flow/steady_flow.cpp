#include "flow/steady_flow.h"

#include <algorithm>

#include "core/fail.h"

namespace sunfield {

namespace {

/// Iterates until the wind in a field's cells stops changing, and leaves it in that field.
Convergence settle(FlowSolver& solver, const FlowDomain& domain, const SettlingRule& rule,
                   double reference_m_s, const std::function<void(double)>& progress, FlowField& field) {
    const int rounds = std::max(rule.most_iterations / SettlingRule::iterations_in_round, 1);
    Convergence convergence;
    FlowField mean{field.cells, {}};
    field.samples.clear();
    field.take(domain, solver.state());
    for (int round = 0; round < rounds && !convergence.has_settled; ++round) {
        for (int iteration = 0; iteration < SettlingRule::iterations_in_round; ++iteration) {
            // The end is not known, so the bar closes in on it.
            progress(1 - std::exp(-(convergence.iterations() + iteration) / 100.0));
            solver.iterate();
        }
        const std::vector<FlowSample> last = field.samples;
        field.take(domain, solver.state());
        double squares = 0;
        for (std::size_t n = 0; n < last.size(); ++n) {
            squares += std::pow(field.samples[n].scalar_speed() - last[n].scalar_speed(), 2);
        }
        const double change = std::sqrt(squares / static_cast<double>(last.size() + 1)) / reference_m_s;
        convergence.changes.push_back(static_cast<float>(change));
        convergence.has_settled = change < rule.most_change;
        if (!(change < 1)) {
            break;
        }
        if (const int averaged = round + 1 - rounds / 2; averaged > 0) {
            mean.take(domain, solver.state(), 1.0F / static_cast<float>(averaged));
        }
    }
    if (!convergence.has_settled && !mean.samples.empty()) {
        field = std::move(mean);
    }
    return convergence;
}

}  // namespace

SteadyFlow::SteadyFlow(const GridPlan& plan, const Obstacles& obstacles) {
    constexpr int fewest_cells_a_side = 14;
    constexpr std::size_t most_grids = 3;
    FlowGrid grid = plan.grid;
    do {
        domains_.push_back(make_domain(grid, obstacles, plan.resolved_m() * std::exp2(domains_.size()),
                                       domains_.empty() ? nullptr : &domain()));
        grid = grid.halved();
    } while (domains_.size() < most_grids &&
             std::min(grid.axes[0].cells(), grid.axes[1].cells()) >= fewest_cells_a_side);
}

void SteadyFlow::solve(const Inflow& inflow, double from_deg, const SettlingRule& rule,
                       const std::function<void(double)>& progress, FlowGuess& guess,
                       SolvedWind& wind) const {
    const glm::dvec2 toward = domain().grid.vector_in_grid(direction_at(from_deg + 180, 0));
    for (const float caution : {1.0F, 6.0F}) {
        for (std::size_t level = guess.domain == nullptr ? domains_.size() - 1 : 0; level > 0; --level) {
            const FlowDomain& coarse = domains_[level];
            FlowSolver solver(coarse, inflow, toward, std::move(guess), caution);
            FlowField watched{std::make_shared<KeptCells>(
                                  coarse, [](glm::ivec3 cell) { return cell.z == GridAxis::first + 1; }),
                              {}};
            settle(
                solver, coarse, {rule.most_change, 160}, inflow.speed(10), [&](double) { progress(0); },
                watched);
            guess = solver.release();
        }
        FlowSolver solver(domain(), inflow, toward, std::move(guess), caution);
        // Shorter steps change the flow less, so they must show a smaller change.
        wind.convergence =
            settle(solver, domain(), {rule.most_change / std::sqrt(caution), rule.most_iterations},
                   inflow.speed(10), progress, wind.at_heads);
        wind.convergence.mass_error = static_cast<float>(solver.mass_error());
        guess = {};
        if (wind.convergence.changes.back() < 1 && wind.convergence.mass_error < 0.05F) {
            if (wind.throughout.cells) {
                wind.throughout.take(domain(), solver.state());
            }
            guess = solver.release();
            return;
        }
    }
    fail("the flow from {:g} degrees grew without bound, even in short steps. Try another --grid.", from_deg);
}

double bytes_to_solve(const FlowGrid& grid) {
    constexpr double bytes_in_cell = 150;
    return bytes_in_cell * static_cast<double>(grid.axes[0].size()) * grid.axes[1].size() *
           grid.axes[2].size();
}

}  // namespace sunfield
