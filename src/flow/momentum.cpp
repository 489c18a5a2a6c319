#include "flow/momentum.h"

#include <algorithm>

#include "core/simd.h"

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;

/// Between two columns on a slope, the pressure also differs because one lies higher. This takes that out.
SUNFIELD_WIDE void add_slope_force(const FlowProblem& problem, const FlowState& state, int axis, int j,
                                   float* gain) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t back = layout.strides.at(axis);
    const std::ptrdiff_t up = layout.strides[2];
    const float* const ground = &problem.domain.ground_z[problem.domain.column(0, j)];
    const float* const last_ground = ground - (axis == 0 ? 1 : up);
    for (int k = first; k < layout.end.z; ++k) {
        const float* const area = &problem.domain.areas.at(axis)[layout.index(0, j, k)];
        const float* const floor = &problem.domain.areas[2][layout.index(0, j, k)];
        const float* const pressure = &state.pressure[layout.index(0, j, k)];
        const float lower_nearness = problem.inverse_gaps[2][k];
        const float upper_nearness = problem.inverse_gaps[2][k + 1];
        const float has_upper = k + 1 < layout.end.z ? 1 : 0;
        float* const row = gain + k * up;
#pragma omp simd
        for (std::ptrdiff_t i = 0; i < up; ++i) {
            const auto rise = [&](std::ptrdiff_t n) { return floor[n] * (pressure[n] - pressure[n - up]); };
            const float sum = lower_nearness * (rise(i) + rise(i - back)) +
                              has_upper * upper_nearness * (rise(i + up) + rise(i + up - back));
            const float weight =
                floor[i] + floor[i - back] + has_upper * (floor[i + up] + floor[i + up - back]);
            row[i] += area[i] * (ground[i] - last_ground[i]) * sum / (weight + 1e-9F);
        }
    }
}

SUNFIELD_WIDE void find_forces(const FlowProblem& problem, const FlowState& state, int axis, int j,
                               float* gain, float* sink) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t start = layout.index(0, j, 0);
    const std::ptrdiff_t back = layout.strides.at(axis);
    const float* const area = &problem.domain.areas.at(axis)[start];
    const float* const velocity = &state.velocity.at(axis)[start];
    const float* const pressure = &state.pressure[start];
    const float* const resistance = &state.resistance[start];
    const std::ptrdiff_t length = layout.strides[2];
    const std::ptrdiff_t end = layout.end.z * length;
#pragma omp simd
    for (std::ptrdiff_t n = first * length; n < end; ++n) {
        const float drag = 0.5F * (resistance[n] + resistance[n - back]);
        gain[n] = area[n] * (pressure[n - back] - pressure[n]) - drag * velocity[n];
        sink[n] = area[n] > 0 ? drag : held;
    }
    problem.hold_boundary(static_cast<Transported>(axis), j, sink);
}

/// Sets `to` to `from`, plus `sign` times the speed at which level air would have to rise to stay in its
/// layer.
SUNFIELD_WIDE void add_climb(const FlowProblem& problem, const FlowState& state, int j, float sign,
                             const Field& from, Field& to) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t north = layout.strides[1];
    const std::ptrdiff_t up = layout.strides[2];
    const float* const ground = &problem.domain.ground_z[problem.domain.column(0, j)];
    const float* const nearness = problem.inverse_gaps[0].data();
    const float south_nearness = problem.inverse_gaps[1][j];
    const float north_nearness = problem.inverse_gaps[1][j + 1];
    for (int k = first; k < layout.end.z; ++k) {
        const std::ptrdiff_t start = layout.index(0, j, k);
        const float* const u = &state.velocity[0][start];
        const float* const v = &state.velocity[1][start];
        const float* const floor = &problem.domain.areas[2][start];
        const float* const source = &from[start];
        float* const target = &to[start];
#pragma omp simd
        for (std::ptrdiff_t i = 0; i < up; ++i) {
            const float climb =
                (ground[i] - ground[i - 1]) * nearness[i] * (u[i] + u[i - up]) +
                (ground[i + 1] - ground[i]) * nearness[i + 1] * (u[i + 1] + u[i + 1 - up]) +
                (ground[i] - ground[i - up]) * south_nearness * (v[i] + v[i - up]) +
                (ground[i + up] - ground[i]) * north_nearness * (v[i + north] + v[i + north - up]);
            const float value = source[i] + 0.25F * sign * climb;
            target[i] = floor[i] > 0 || sign > 0 ? value : 0;
        }
    }
}

}  // namespace

Equation momentum_equation(const FlowProblem& problem, const FlowState& state, int axis) {
    return {static_cast<Transported>(axis), state.velocity.at(axis), 1,
            [&problem, &state, axis](int j, float* gain, float* sink) {
                find_forces(problem, state, axis, j, gain, sink);
                if (problem.domain.has_relief && axis != upward) {
                    add_slope_force(problem, state, axis, j, gain);
                }
            }};
}

void find_crossing(const FlowProblem& problem, FlowState& state) {
    if (problem.domain.has_relief) {
        for_each_slab(problem.layout.end.y,
                      [&](int j) { add_climb(problem, state, j, -1, state.velocity[2], state.crossing); });
        problem.set_boundary(upward, state.crossing);
    }
}

void find_vertical(const FlowProblem& problem, FlowState& state) {
    if (problem.domain.has_relief) {
        for_each_slab(problem.layout.end.y,
                      [&](int j) { add_climb(problem, state, j, 1, state.crossing, state.velocity[2]); });
    }
}

}  // namespace sunfield
