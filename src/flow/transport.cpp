#include "flow/transport.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/simd.h"

// Each equation is solved for its change, against a residual of second order. The matrix is that of
// first-order upwinding, so it is diagonally dominant, and the steady state is still of second order.

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;

/// Stands for a quantity at the cells' centres, where a velocity has the axis that it is staggered on.
constexpr int centred = 3;

/// A node's inertia is this share of its neighbours' weights, which is the same as relaxing it by 1 / (1 +
/// share). These numbers only affect how fast the solution is found.
constexpr float momentum_inertia = 0.08F;
constexpr float turbulence_inertia = 0.12F;

/// What passes through a row of faces.
struct Faces {
    float* flow;         ///< The air, in m3/s.
    float* conductance;  ///< The diffusivity times the area, over the distance.
    float* flux;         ///< The quantity, by convection and diffusion.

    [[nodiscard]] Faces from(std::ptrdiff_t offset) const {
        return {flow + offset, conductance + offset, flux + offset};
    }
};

/// The arrays for one slab's equations. Each thread has its own.
struct Workspace {
    explicit Workspace(std::size_t slab_size) {
        constexpr std::size_t arrays = 24;
        thread_local Field memory;
        // The odd length keeps the arrays from falling on the same lines of the cache.
        const std::size_t length = slab_size + std::size_t{3} * vector_lanes;
        memory.resize(arrays * length);
        float* free = memory.data();
        for (float** array : {&rest,
                              &sink,
                              &west,
                              &east,
                              &below,
                              &above,
                              &inverse_pivot,
                              &change,
                              &partial,
                              &behind.flow,
                              &behind.conductance,
                              &behind.flux,
                              &ahead.flow,
                              &ahead.conductance,
                              &ahead.flux,
                              &sides.flow,
                              &sides.conductance,
                              &sides.flux,
                              &floors.flow,
                              &floors.conductance,
                              &floors.flux,
                              &roofs.flow,
                              &roofs.conductance,
                              &roofs.flux}) {
            *array = std::exchange(free, free + length);
        }
        for (float* array : {above, change, partial}) {
            std::fill_n(array, length, 0.0F);
        }
    }

    float* rest = nullptr;  ///< The residual.
    float* sink = nullptr;
    float* west = nullptr;  ///< The weights of a node's neighbours.
    float* east = nullptr;
    float* below = nullptr;
    float* above = nullptr;  ///< This one is divided by the pivot.
    float* inverse_pivot = nullptr;
    float* change = nullptr;
    float* partial = nullptr;  ///< The result of the elimination up each line.
    Faces behind{};            ///< The faces toward the slab that the sweep has just left.
    Faces ahead{};
    Faces sides{};  ///< These three hold one row each.
    Faces floors{};
    Faces roofs{};
};

template <int stagger>
class Sweep {
public:
    Sweep(const FlowProblem& problem, const FlowState& state, const Equation& equation)
        : problem_(problem),
          layout_(problem.layout),
          state_(state),
          equation_(equation),
          work_(layout_.strides[1]) {}

    void start_at(int j, bool is_forward) {
        for (int k = first; k < layout_.end.z; ++k) {
            find_faces<1>(is_forward ? j : j + 1, k, work_.ahead.from(k * layout_.strides[2]));
        }
    }

    /// Sets up a slab's equations, and eliminates along its vertical lines.
    void assemble(int j, bool is_forward, Field* coupling) {
        equation_.sources(j, work_.rest, work_.sink);
        std::swap(work_.behind, work_.ahead);
        find_faces<2>(j, first, work_.roofs);
        for (int k = first; k < layout_.end.z; ++k) {
            std::swap(work_.floors, work_.roofs);
            find_faces<0>(j, k, work_.sides);
            find_faces<1>(is_forward ? j + 1 : j, k, work_.ahead.from(k * layout_.strides[2]));
            find_faces<2>(j, k + 1, work_.roofs);
            assemble_row(j, k, is_forward ? 1 : -1,
                         coupling != nullptr ? &(*coupling)[layout_.index(0, j, k)]
                                             : work_.sink + k * layout_.strides[2]);
        }
    }

    /// Solves the vertical lines. Each pass after the first also brings in the neighbours along x.
    void solve() {
        constexpr int passes = 5;
        substitute();
        for (int pass = 1; pass < passes; ++pass) {
            eliminate();
            substitute();
        }
    }

    /// Turbulence must stay positive, so one step may take only a share of it.
    void write(int j, Field& next) const {
        const float* const old = &equation_.values[layout_.index(0, j, 0)];
        float* const updated = &next[layout_.index(0, j, 0)];
        const float* const change = work_.change;
#pragma omp simd
        for (std::ptrdiff_t n = first * layout_.strides[2]; n < layout_.end.z * layout_.strides[2]; ++n) {
            const float value = old[n] + change[n];
            updated[n] = stagger == centred ? larger(value, 0.4F * old[n]) : value;
        }
    }

    [[nodiscard]] float residual(int i, int k) const {
        return work_.rest[layout_.index(i, 0, k)];
    }

private:
    /// Returns half the viscosity on a face of a velocity's cell, or all of it where that takes the normal
    /// stress.
    template <int axis>
    static float viscosity_on_face(const float* viscosity, std::ptrdiff_t step, std::ptrdiff_t back) {
        return axis == stagger
                   ? viscosity[-back]
                   : 0.125F * (viscosity[0] + viscosity[-step] + viscosity[-back] + viscosity[-back - step]);
    }

    /// Works out the lower faces on one axis of a row of nodes.
    template <int axis>
    void find_faces(int j, int k, Faces faces) const {
        constexpr bool is_centred = stagger == centred;
        constexpr int own = is_centred ? 0 : stagger;
        const std::ptrdiff_t start = layout_.index(0, j, k);
        const std::ptrdiff_t step = axis == 0 ? 1 : layout_.strides[axis];
        const std::ptrdiff_t back = own == 0 ? 1 : layout_.strides[own];
        const float* const value = &equation_.values[start];
        const float* const area = &problem_.domain.areas[axis][start];
        const float* const carrier = &state_.carrier(axis)[start];
        const float* const across = &state_.velocity[axis][start];
        const float* const viscosity = &state_.viscosity[start];
        const glm::ivec3 row(0, j, k);
        // A velocity's faces on its own axis lie at the cells' centres, and take the normal stress twice.
        const float* const nearness = axis == stagger ? &problem_.inverse_last_widths[axis][row[axis]]
                                                      : &problem_.inverse_gaps[axis][row[axis]];
        const float* const own_nearness = &problem_.inverse_gaps[own][row[own]];
        const float diffusivity = equation_.diffusivity;
        const int length = layout_.row_length();
#pragma omp simd
        for (int i = 0; i < length; ++i) {
            const float own_flow = area[i] * carrier[i];
            const float flow = is_centred ? own_flow : 0.5F * (own_flow + area[i - back] * carrier[i - back]);
            const float stiffness =
                is_centred ? 0.5F * diffusivity * area[i] * (viscosity[i] + viscosity[i - step])
                           : (area[i] + area[i - back]) * viscosity_on_face<axis>(viscosity + i, step, back);
            const float shear = is_centred || axis == stagger ? 0
                                                              : stiffness * (across[i] - across[i - back]) *
                                                                    own_nearness[own == 0 ? i : 0];
            const float conductance = stiffness * nearness[axis == 0 ? i : 0];
            const float lower = value[i - step];
            const float upper = value[i];
            const float rise = upper - lower;
            const float lower_rise = lower - value[i - 2 * step];
            const float upper_rise = value[i + step] - upper;
            // This is van Leer's limiter: the harmonic mean of the slopes on both sides of the upwind node.
            const float upwind_rise = flow > 0 ? lower_rise : upper_rise;
            const float product = rise * upwind_rise;
            const float mean = product / (rise + upwind_rise);
            const float correction = product > 1e-30F ? mean : 0;
            faces.flow[i] = flow;
            faces.conductance[i] = conductance;
            faces.flux[i] =
                flow * (flow > 0 ? lower : upper) + std::abs(flow) * correction - conductance * rise - shear;
        }
    }

    /// `sense` is 1 if the sweep runs toward larger j, and else -1.
    void assemble_row(int j, int k, float sense, float* coupling) const {
        const std::ptrdiff_t start = layout_.index(0, j, k);
        const std::ptrdiff_t length = layout_.strides[2];
        const std::ptrdiff_t row = k * length;
        const Workspace w = work_;
        const Faces behind = w.behind.from(row);
        const Faces ahead = w.ahead.from(row);
        const float* const value = &equation_.values[start];
        const float* const volume = &problem_.domain.volumes[start];
        const float* const area = &problem_.domain.areas[stagger == centred ? 0 : stagger][start];
        const float* const built = &problem_.domain.built[problem_.domain.column(0, j)];
        // Where the upkeep takes turbulence away, it takes a share of it, and so never more than there is.
        const float wanted = problem_.upkeep[equation_.quantity][k];
        const bool decays = stagger == centred && wanted < 0;
        const float upkeep = decays ? 0 : wanted;
        const float decay = decays ? wanted / problem_.profiles[equation_.quantity][k] : 0;
        const float inertia_share =
            problem_.caution * (stagger == centred ? turbulence_inertia : momentum_inertia);
#pragma omp simd
        for (std::ptrdiff_t i = 0; i < length; ++i) {
            const std::ptrdiff_t n = row + i;
            const float west = w.sides.conductance[i] + larger(w.sides.flow[i], 0);
            const float east = w.sides.conductance[i + 1] + larger(-w.sides.flow[i + 1], 0);
            const float back = behind.conductance[i] + larger(sense * behind.flow[i], 0);
            const float front = ahead.conductance[i] + larger(-sense * ahead.flow[i], 0);
            const float below = w.floors.conductance[i] + larger(w.floors.flow[i], 0);
            const float above = w.roofs.conductance[i] + larger(-w.roofs.flow[i], 0);
            const float flow_in = w.sides.flow[i] - w.sides.flow[i + 1] +
                                  sense * (behind.flow[i] - ahead.flow[i]) + w.floors.flow[i] -
                                  w.roofs.flow[i];
            const float flux_in = w.sides.flux[i] - w.sides.flux[i + 1] +
                                  sense * (behind.flux[i] - ahead.flux[i]) + w.floors.flux[i] -
                                  w.roofs.flux[i];
            const float outside = volume[i] * (1 - built[i]);
            // Taking off what the net inflow of air brings keeps values bounded before mass is balanced.
            const float rest = w.rest[n] + flux_in - flow_in * value[i] +
                               (upkeep + decay * value[i]) * outside + back * w.change[n];
            const float around = west + east + back + front + below + above;
            const float inertia = inertia_share * around + 1e-6F;
            const float sink = w.sink[n];
            const float pivot = around + sink + inertia - decay * outside - below * w.above[n - length];
            const float inverse_pivot = sink < 0 ? 0 : 1 / pivot;
            w.rest[n] = rest;
            w.west[n] = west;
            w.east[n] = east;
            w.below[n] = below;
            w.above[n] = above * inverse_pivot;
            w.inverse_pivot[n] = inverse_pivot;
            w.partial[n] = (rest + below * w.partial[n - length]) * inverse_pivot;
            if constexpr (stagger != centred) {
                // This is SIMPLEC's estimate, allowing for the neighbours that the sweep does not move in
                // time.
                const float open = area[i];
                coupling[i] =
                    sink < 0 ? 0 : open * open / (inertia + sink + 0.3F * front + 0.1F * (west + east));
            }
        }
    }

    void eliminate() const {
        const Workspace w = work_;
        const std::ptrdiff_t length = layout_.strides[2];
        for (int k = first; k < layout_.end.z; ++k) {
#pragma omp simd
            for (std::ptrdiff_t n = k * length; n < (k + 1) * length; ++n) {
                w.partial[n] = (w.rest[n] + w.west[n] * w.change[n - 1] + w.east[n] * w.change[n + 1] +
                                w.below[n] * w.partial[n - length]) *
                               w.inverse_pivot[n];
            }
        }
    }

    void substitute() const {
        const Workspace w = work_;
        const std::ptrdiff_t length = layout_.strides[2];
        for (int k = layout_.end.z - 1; k >= first; --k) {
#pragma omp simd
            for (std::ptrdiff_t n = k * length; n < (k + 1) * length; ++n) {
                w.change[n] = w.partial[n] + w.above[n] * w.change[n + length];
            }
        }
    }

    const FlowProblem& problem_;
    const FieldLayout& layout_;
    const FlowState& state_;
    const Equation& equation_;
    Workspace work_;
};

template <int stagger>
void sweep_block(const FlowProblem& problem, const FlowState& state, const Equation& equation, int from,
                 int to, bool is_forward, Field& next, Field* coupling) {
    Sweep<stagger> sweep(problem, state, equation);
    sweep.start_at(is_forward ? from : to - 1, is_forward);
    for (int done = 0; done < to - from; ++done) {
        const int j = is_forward ? from + done : to - 1 - done;
        sweep.assemble(j, is_forward, coupling);
        sweep.solve();
        sweep.write(j, next);
    }
}

template <int stagger>
Field imbalance_of(const FlowProblem& problem, const FlowState& state, const Equation& equation) {
    const glm::ivec3 middle = (problem.layout.end + first) / 2;
    Sweep<stagger> sweep(problem, state, equation);
    sweep.start_at(middle.y, true);
    sweep.assemble(middle.y, true, nullptr);
    Field gains(problem.domain.grid.axes[2].size());
    for (int k = first; k < problem.layout.end.z; ++k) {
        gains[k] =
            sweep.residual(middle.x, k) / problem.domain.volumes[problem.layout.index(middle.x, middle.y, k)];
    }
    return gains;
}

SUNFIELD_WIDE [[gnu::flatten]] void sweep_any(const FlowProblem& problem, const FlowState& state,
                                              const Equation& equation, int from, int to, bool is_forward,
                                              Field& next, Field* coupling) {
    switch (equation.quantity) {
        case along_x:
            sweep_block<0>(problem, state, equation, from, to, is_forward, next, coupling);
            break;
        case along_y:
            sweep_block<1>(problem, state, equation, from, to, is_forward, next, coupling);
            break;
        case upward:
            sweep_block<2>(problem, state, equation, from, to, is_forward, next, coupling);
            break;
        default:
            sweep_block<centred>(problem, state, equation, from, to, is_forward, next, coupling);
    }
}

}  // namespace

void advance(const FlowProblem& problem, const FlowState& state, const Equation& equation, int from, int to,
             bool is_forward, Field& next, Field* coupling) {
    sweep_any(problem, state, equation, from, to, is_forward, next, coupling);
}

Field imbalance(const FlowProblem& problem, const FlowState& state, const Equation& equation) {
    // Over empty ground, only the vertical faces matter, and those are alike for both level components.
    return equation.quantity < upward ? imbalance_of<0>(problem, state, equation)
                                      : imbalance_of<centred>(problem, state, equation);
}

}  // namespace sunfield
