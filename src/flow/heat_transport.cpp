#include "flow/heat_transport.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>

namespace sunfield {
namespace {

using Row = HeatTransport::Row;

/// Several releases are solved side by side, since they share the matrix and its sweeps cannot be vectorised
/// otherwise.
constexpr int lanes = 4;
using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));
using Vector = std::vector<Lanes>;
using Sums = std::array<double, lanes>;

constexpr float turbulent_prandtl = 0.85F;
constexpr float gravity_over_temperature = 9.81F / 300;

/// A solution has settled when the sum of what each cell gains or loses is this fraction of that of the
/// sources.
constexpr double tolerance = 1e-3;
constexpr int most_iterations = 400;

/// Returns the diffusivity of free convection at a height, over the cube root of the buoyancy flux, after
/// Holtslag and Boville (1993). Its eddies stop growing at the top of the surface layer.
float free_diffusivity(double height_m) {
    const double size_m = std::min(height_m, 100.0);
    return static_cast<float>(von_karman * size_m * std::cbrt(15 * von_karman * size_m));
}

Sums sum_over(std::size_t count, const auto& term) {
    Sums sums{};
    for (std::size_t from = 0; from < count; from += 256) {
        Lanes part{};
        for (std::size_t i = from; i < std::min(from + 256, count); ++i) {
            part += term(i);
        }
        for (int lane = 0; lane < lanes; ++lane) {
            sums.at(lane) += part[lane];
        }
    }
    return sums;
}

Sums dot(const Vector& a, const Vector& b) {
    return sum_over(a.size(), [&](std::size_t i) { return a[i] * b[i]; });
}

Sums size_of(const Vector& a) {
    return sum_over(a.size(), [&](std::size_t i) { return a[i] < 0 ? -a[i] : a[i]; });
}

/// Solves by BiCGStab, preconditioned by an incomplete LU factorisation that changes only the diagonal.
class BatchSolver {
public:
    BatchSolver(std::span<const Row> rows, Lanes wind, Lanes convection)
        : rows_(rows), wind_(wind), convection_(convection), pivots_(rows.size()) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Lanes pivot = loss(rows[i]);
            for (int side = 0; side < 3; ++side) {
                const std::int32_t other = rows[i].neighbours[side];
                pivot -= gain(rows[i], side) * gain(rows[other], side + 3) * pivots_[other];
            }
            pivots_[i] = 1 / pivot;
        }
    }

    /// Returns the solution, and leaves the residual in place of the sources.
    Vector solve(Vector& residual) {
        const std::size_t count = rows_.size();
        const Sums given = size_of(residual);
        const Vector shadow = residual;
        Vector solution(count);
        Vector direction = residual;
        Vector step(count);
        Vector effect(count);
        Vector other(count);
        Sums rho = dot(shadow, residual);
        for (int iteration = 0; iteration < most_iterations && !note_settled(size_of(residual), given);
             ++iteration) {
            precondition(direction, step);
            multiply(step, effect);
            const Lanes alpha = ratio(rho, dot(shadow, effect));
            take_step(alpha, step, effect, solution, residual);
            // NOLINTNEXTLINE(readability-suspicious-call-argument): the order is right.
            precondition(residual, step);
            multiply(step, other);
            const Lanes omega = ratio(dot(other, residual), dot(other, other));
            take_step(omega, step, other, solution, residual);
            const Sums last = std::exchange(rho, dot(shadow, residual));
            const Lanes beta = omega != 0 ? ratio(rho, last) * alpha / omega : Lanes{};
            for (std::size_t i = 0; i < count; ++i) {
                direction[i] = residual[i] + beta * (direction[i] - omega * effect[i]);
            }
        }
        return solution;
    }

    std::array<bool, lanes> has_settled{};

private:
    [[nodiscard]] Lanes gain(const Row& row, int side) const {
        return wind_ * row.forced[side] + convection_ * row.free[side];
    }
    [[nodiscard]] Lanes loss(const Row& row) const {
        return wind_ * row.forced_loss + convection_ * row.free_loss;
    }

    /// A lane that has settled takes no more steps.
    [[nodiscard]] Lanes ratio(const Sums& above, const Sums& below) const {
        Lanes ratios{};
        for (int lane = 0; lane < lanes; ++lane) {
            ratios[lane] = has_settled.at(lane) || below.at(lane) == 0
                               ? 0
                               : static_cast<float>(above.at(lane) / below.at(lane));
        }
        return ratios;
    }

    bool note_settled(const Sums& left, const Sums& given) {
        std::ranges::transform(left, given, has_settled.begin(),
                               [](double rest, double whole) { return rest <= tolerance * whole; });
        return std::ranges::count(has_settled, false) == 0;
    }

    static void take_step(Lanes length, const Vector& step, const Vector& effect, Vector& solution,
                          Vector& residual) {
        for (std::size_t i = 0; i < step.size(); ++i) {
            solution[i] += length * step[i];
            residual[i] -= length * effect[i];
        }
    }

    void multiply(const Vector& values, Vector& product) const {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            Lanes sum = loss(rows_[i]) * values[i];
            for (int side = 0; side < 6; ++side) {
                sum -= gain(rows_[i], side) * values[rows_[i].neighbours[side]];
            }
            product[i] = sum;
        }
    }

    void precondition(const Vector& values, Vector& result) const {
        const auto brought = [&](const Row& row, int first) {
            return gain(row, first + 2) * result[row.neighbours[first + 2]] +
                   gain(row, first + 1) * result[row.neighbours[first + 1]] +
                   gain(row, first) * result[row.neighbours[first]];
        };
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            result[i] = pivots_[i] * (values[i] + brought(rows_[i], 0));
        }
        for (std::size_t i = rows_.size(); i-- > 0;) {
            result[i] += pivots_[i] * brought(rows_[i], 3);
        }
    }

    std::span<const Row> rows_;
    Lanes wind_;
    Lanes convection_;
    Vector pivots_;  ///< One over each diagonal element of the factorisation.
};

/// Adds one face of a cell to its row, and returns the air that leaves the domain through it.
float add_face(const FlowDomain& domain, const FlowState& state, const KeptCells& cells, glm::ivec3 cell,
               int side, Row& row) {
    const int axis = side % 3;
    const bool is_upper = side >= 3;
    const GridAxis& along = domain.grid.axes.at(axis);
    const std::ptrdiff_t own = domain.layout.index(cell);
    const std::ptrdiff_t other = own + (is_upper ? 1 : -1) * domain.layout.strides.at(axis);
    const std::ptrdiff_t face = std::max(own, other);
    const float area_m2 = domain.areas.at(axis)[face];
    const float outflow = (is_upper ? area_m2 : -area_m2) * state.carrier(axis)[face];
    row.neighbours.at(side) = cells.slots[own];
    if (cells.slots[other] < 0) {
        const bool is_at_border = cell[axis] == (is_upper ? along.end() - 1 : GridAxis::first);
        row.forced_loss += is_at_border ? std::max(outflow, 0.F) : 0;
        return is_at_border ? std::max(outflow, 0.F) : 0;
    }
    const int upper = cell[axis] + (is_upper ? 1 : 0);
    const auto conductance_m = static_cast<float>(area_m2 / along.gap(upper));
    const float mixed =
        conductance_m * (state.viscosity[own] + state.viscosity[other]) / (2 * turbulent_prandtl);
    row.neighbours.at(side) = cells.slots[other];
    row.forced.at(side) = mixed + std::max(-outflow, 0.F);
    row.free.at(side) =
        conductance_m * free_diffusivity(axis == 2 ? along.face(upper) : domain.grid.axes[2].centre(cell.z));
    row.forced_loss += mixed + std::max(outflow, 0.F);
    row.free_loss += row.free.at(side);
    return 0;
}

}  // namespace

HeatTransport::HeatTransport(const FlowDomain& domain, const FlowState& state, const KeptCells& cells)
    : rows_(cells.open.size()) {
    std::vector<float> outflows(rows_.size());
    for_each_flow_cell(domain.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        if (const std::int32_t slot = cells.slots[n]; slot >= 0) {
            for (int side = 0; side < 6; ++side) {
                outflows[slot] += add_face(domain, state, cells, cell, side, rows_[slot]);
            }
        }
    });
    for (std::int32_t slot = 0; slot < std::ssize(rows_); ++slot) {
        if (outflows[slot] > 0) {
            outlets_.emplace_back(slot, outflows[slot]);
        }
    }
}

void HeatTransport::solve(std::size_t count, const std::function<HeatRelease(std::size_t)>& release,
                          const std::function<void(std::size_t, const WarmedAir&)>& take) const {
    const auto solve_batch = [&](std::size_t first) {
        const auto used = static_cast<int>(std::min<std::size_t>(lanes, count - first));
        Lanes wind{1, 1, 1, 1};
        Lanes convection{};
        Vector sources(rows_.size());
        for (int lane = 0; lane < used; ++lane) {
            const HeatRelease one = release(first + lane);
            wind[lane] = one.wind;
            convection[lane] = std::cbrt(gravity_over_temperature * std::max(one.surface_flux, 0.F));
            for (std::size_t i = 0; i < sources.size(); ++i) {
                sources[i][lane] = one.sources[i];
            }
        }
        const Sums given = sum_over(sources.size(), [&](std::size_t i) { return sources[i]; });
        BatchSolver solver(rows_, wind, convection);
        const Vector excess = solver.solve(sources);
        for (int lane = 0; lane < used; ++lane) {
            WarmedAir air{std::vector<float>(excess.size()), given.at(lane), 0, solver.has_settled.at(lane)};
            std::ranges::transform(excess, air.excess_k.begin(), [&](Lanes values) { return values[lane]; });
            for (const auto& [slot, outflow] : outlets_) {
                air.carried_out += static_cast<double>(wind[lane] * outflow * air.excess_k[slot]);
            }
            take(first + lane, air);
        }
    };
    // Each batch holds several copies of the field, so only a few are under way at once.
    tbb::task_arena(std::min(tbb::this_task_arena::max_concurrency(), 6)).execute([&] {
        tbb::parallel_for(std::size_t{0}, count, std::size_t{lanes}, solve_batch);
    });
}

}  // namespace sunfield
