#include "flow/flow_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/simd.h"
#include "flow/momentum.h"

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;

/// Fills a field by interpolation from another grid. `stagger` is the axis of a velocity, or -1. Closed nodes
/// stay zero, and closed cells of the other grid take no part.
void refine(const FlowDomain& coarse, const Field& from, const FlowDomain& fine, int stagger, Field& to) {
    std::array<std::vector<std::pair<int, float>>, 3> places;
    for (int axis = 0; axis < 3; ++axis) {
        const GridAxis& own = fine.grid.axes.at(axis);
        const GridAxis& other = coarse.grid.axes.at(axis);
        for (int n = 0; n < own.end(); ++n) {
            const int cell = other.cell_at(own.face(n));
            places.at(axis).push_back(
                axis == stagger ? std::pair(cell, static_cast<float>((own.face(n) - other.face(cell)) /
                                                                     other.width(cell)))
                                : other.between_centres(own.centre(n)));
        }
    }
    const Field& is_known = stagger < 0 ? coarse.volumes : coarse.areas.at(stagger);
    const Field& is_wanted = stagger < 0 ? fine.volumes : fine.areas.at(stagger);
    for_each_flow_cell(fine.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        const auto [i, x] = places[0][cell.x];
        const auto [j, y] = places[1][cell.y];
        const auto [k, z] = places[2][cell.z];
        float sum = 0;
        float total = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 side(corner % 2, corner / 2 % 2, corner / 4);
            const std::ptrdiff_t other = coarse.layout.index(glm::ivec3(i, j, k) + side);
            const glm::vec3 near = glm::mix(1.0F - glm::vec3(x, y, z), glm::vec3(x, y, z), glm::vec3(side));
            const float weight = stagger >= 0 || is_known[other] > 0 ? near.x * near.y * near.z : 0;
            sum += weight * from[other];
            total += weight;
        }
        to[n] = is_wanted[n] == 0 ? 0 : total > 0 ? sum / total : to[n];
    });
}

FlowState first_state(const FlowProblem& problem, const FlowGuess& guess) {
    FlowState state = problem.undisturbed();
    if (guess.domain == nullptr) {
        return state;
    }
    for (int axis = 0; axis < 3; ++axis) {
        refine(*guess.domain, guess.state.velocity.at(axis), problem.domain, axis, state.velocity.at(axis));
        problem.set_boundary(static_cast<Transported>(axis), state.velocity.at(axis));
    }
    for (const auto field : {&FlowState::pressure, &FlowState::energy, &FlowState::dissipation}) {
        refine(*guess.domain, guess.state.*field, problem.domain, -1, state.*field);
    }
    problem.set_boundary(energy, state.energy);
    problem.set_boundary(dissipation, state.dissipation);
    return state;
}

/// Finds the sources that keep the inflow as it is, by trying it on a small patch of empty ground.
void find_upkeep(const Inflow& inflow, glm::dvec2 toward, FlowProblem& problem) {
    const GridAxis patch({0, 10, 20, 30, 40, 50, 60, 70, 80});
    const FlowDomain domain = empty_domain({.axes = {patch, patch, problem.domain.grid.axes[2]}});
    const FlowProblem trial(domain, inflow, toward);
    FlowState state = trial.undisturbed();
    const Turbulence turbulence(trial, state);
    for (const Equation& equation :
         {momentum_equation(trial, state, 0), momentum_equation(trial, state, 1),
          turbulence.energy_equation(), turbulence.dissipation_equation(state.energy)}) {
        std::ranges::transform(imbalance(trial, state, equation),
                               problem.upkeep.at(equation.quantity).begin(), std::negate());
    }
    problem.upkeep[dissipation][first] = 0;  // The wall's law sets it there.
}

SUNFIELD_WIDE void find_inflow(const FlowProblem& problem, const FlowState& state, int j, float* inflow) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t start = layout.index(0, j, 0);
    const std::ptrdiff_t north = layout.strides[1];
    const std::ptrdiff_t up = layout.strides[2];
    const float* const u = &state.carrier(0)[start];
    const float* const v = &state.carrier(1)[start];
    const float* const w = &state.carrier(2)[start];
    const float* const side = &problem.domain.areas[0][start];
    const float* const back = &problem.domain.areas[1][start];
    const float* const floor = &problem.domain.areas[2][start];
    const std::ptrdiff_t end = layout.end.z * up;
#pragma omp simd
    for (std::ptrdiff_t n = first * up; n < end; ++n) {
        inflow[n] = (side[n] * u[n] - side[n + 1] * u[n + 1]) +
                    (back[n] * v[n] - back[n + north] * v[n + north]) +
                    (floor[n] * w[n] - floor[n + up] * w[n + up]);
    }
}

SUNFIELD_WIDE void correct_velocity(const FlowProblem& problem, const PressureSolver::Level& level,
                                    float scale, int axis, int j, Field& velocities) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t start = layout.index(0, j, first);
    const std::ptrdiff_t back = layout.strides.at(axis);
    const float* const coupling = &level.coupling.at(axis)[start];
    const float* const change = &level.change[start];
    const float* const area = &problem.domain.areas.at(axis)[start];
    float* const velocity = &velocities[start];
    const std::ptrdiff_t count = layout.index(0, j, layout.end.z) - start;
#pragma omp simd
    for (std::ptrdiff_t n = 0; n < count; ++n) {
        velocity[n] += scale * coupling[n] * (change[n - back] - change[n]) / (area[n] + 1e-12F);
    }
}

SUNFIELD_WIDE void correct_pressure(const FlowProblem& problem, const PressureSolver::Level& level,
                                    float scale, int j, FlowState& state) {
    constexpr float relaxation = 0.9F;
    const float share = relaxation * scale;
    const float* const change = &level.change[problem.layout.index(0, j, 0)];
    float* const pressure = &state.pressure[problem.layout.index(0, j, 0)];
    const std::ptrdiff_t count = problem.layout.strides[1];
#pragma omp simd
    for (std::ptrdiff_t n = 0; n < count; ++n) {
        pressure[n] += share * change[n];
    }
}

}  // namespace

FlowSolver::FlowSolver(const FlowDomain& domain, const Inflow& inflow, glm::dvec2 toward, FlowGuess guess,
                       float caution)
    : problem_(domain, inflow, toward),
      state_(first_state(problem_, std::exchange(guess, {}))),
      turbulence_(problem_, state_),
      pressure_(domain.grid) {
    problem_.caution = caution;
    next_.fill(Field(domain.layout.size));
    find_upkeep(inflow, toward, problem_);
    find_crossing(problem_, state_);
}

void FlowSolver::iterate() {
    const int end = problem_.layout.end.y;
    const bool is_forward = iterations_++ % 2 == 0;
    for_each_block(end + 1, [&](int from, int to) {
        for (int axis = 0; axis < 3; ++axis) {
            advance(problem_, state_, momentum_equation(problem_, state_, axis), from, to, is_forward,
                    next_.at(axis), &pressure_.finest().coupling.at(axis));
        }
    });
    for (int axis = 0; axis < 3; ++axis) {
        std::swap(state_.velocity.at(axis), next_.at(axis));
        problem_.set_boundary(static_cast<Transported>(axis), state_.velocity.at(axis));
    }
    find_crossing(problem_, state_);
    pressure_.coarsen_coupling();
    // The first changes of pressure only push the air out of the buildings' way, and are no part of the flow.
    for (int pass = 0; iterations_ == 1 && pass < 3; ++pass) {
        project(false);
    }
    project(iterations_ > 1);
    for_each_block(end, [&](int from, int to) {
        for (int j = from; j < to; ++j) {
            turbulence_.find_strain(j);
        }
        advance(problem_, state_, turbulence_.energy_equation(), from, to, is_forward, next_[0], nullptr);
        advance(problem_, state_, turbulence_.dissipation_equation(next_[0]), from, to, is_forward, next_[1],
                nullptr);
    });
    std::swap(state_.energy, next_[0]);
    std::swap(state_.dissipation, next_[1]);
    problem_.set_boundary(energy, state_.energy);
    problem_.set_boundary(dissipation, state_.dissipation);
    turbulence_.close();
}

void FlowSolver::project(bool moves_pressure) {
    const int end = problem_.layout.end.y;
    PressureSolver::Level& level = pressure_.finest();
    for_each_slab(
        end, [&](int j) { find_inflow(problem_, state_, j, &level.inflow[problem_.layout.index(0, j, 0)]); });
    const float scale = pressure_.solve();
    for_each_slab(end + 1, [&](int j) {
        correct_velocity(problem_, level, scale, 0, j, state_.velocity[0]);
        correct_velocity(problem_, level, scale, 1, j, state_.velocity[1]);
        correct_velocity(problem_, level, scale, 2, j,
                         state_.crossing.empty() ? state_.velocity[2] : state_.crossing);
        if (moves_pressure && j < end) {
            correct_pressure(problem_, level, scale, j, state_);
        }
    });
    find_vertical(problem_, state_);
}

double FlowSolver::mass_error() const {
    const FieldLayout& layout = problem_.layout;
    const FlowDomain& air = problem_.domain;
    Field inflow(layout.strides[1]);
    double error = 0;
    double entering = 0;
    for (int j = first; j < layout.end.y; ++j) {
        find_inflow(problem_, state_, j, inflow.data());
        for (int k = first; k < layout.end.z; ++k) {
            for (int i = first; i < layout.end.x; ++i) {
                error += std::abs(inflow[layout.index(i, 0, k)]);
                entering +=
                    j == first ? std::abs(air.areas[1][layout.index(i, j, k)] * problem_.profiles[along_y][k])
                               : 0;
            }
            entering += std::abs(air.areas[0][layout.index(first, j, k)] * problem_.profiles[along_x][k]);
        }
    }
    return error / entering;
}

}  // namespace sunfield
