#include "flow/turbulence.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/simd.h"

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;

// These are the constants of Launder and Spalding (1974).
constexpr float c_mu = stress_per_energy * stress_per_energy;
constexpr float c_1 = 1.44F;
constexpr float c_2 = 1.92F;
constexpr float dissipation_prandtl = 1.3F;

// Leaves turn the mean flow's energy into small eddies, which die quickly (Sanz, 2003).
constexpr float leaf_loss = 5.1F;
constexpr float c_leaf = 0.9F;

/// The roughness length of facades, and of paved ground with its kerbs, cars and furniture.
constexpr float built_roughness_m = 0.03F;

constexpr float air_viscosity = 1.5e-5F;
constexpr float tiny = 1e-12F;

using Slab = Turbulence::Slab;

/// Returns one over the eddies' time scale. Durbin (1996) bounds that scale so that no normal stress can be
/// negative, which keeps the model from making too much turbulence where the wind meets a facade.
inline float eddy_rate(float energy, float dissipation, float strain) {
    return larger(dissipation / energy, std::numbers::sqrt3_v<float> * c_mu * strain) + tiny;
}

/// Returns the velocity gradient du_a/dx_b at a cell's centre, as the mean over its four edges. Pairs with a
/// closed face are left out, since the wall's law stands for those.
inline float shear(const float* velocity, const float* area, std::ptrdiff_t a, std::ptrdiff_t b,
                   float low_nearness, float high_nearness) {
    const auto rise = [&](std::ptrdiff_t n) {
        const float difference = velocity[n] - velocity[n - b];
        return area[n] * area[n - b] > 0 ? difference : 0;
    };
    return 0.25F * (low_nearness * (rise(0) + rise(a)) + high_nearness * (rise(b) + rise(a + b)));
}

SUNFIELD_WIDE [[gnu::flatten]] void strain_row(const FlowProblem& problem, const FlowState& state, int j,
                                               int k, float* strain, float* speed) {
    const FieldLayout& layout = problem.layout;
    const std::ptrdiff_t start = layout.index(0, j, k);
    const std::ptrdiff_t north = layout.strides[1];
    const std::ptrdiff_t up = layout.strides[2];
    const float* const u = &state.velocity[0][start];
    const float* const v = &state.velocity[1][start];
    const float* const w = &state.velocity[2][start];
    const float* const u_area = &problem.domain.areas[0][start];
    const float* const v_area = &problem.domain.areas[1][start];
    const float* const w_area = &problem.domain.areas[2][start];
    const float* const x_gaps = problem.inverse_gaps[0].data();
    const float* const x_widths = problem.inverse_widths[0].data();
    const glm::vec2 y_gaps(problem.inverse_gaps[1][j], problem.inverse_gaps[1][j + 1]);
    const glm::vec2 z_gaps(problem.inverse_gaps[2][k], problem.inverse_gaps[2][k + 1]);
    const float y_width = problem.inverse_widths[1][j];
    const float z_width = problem.inverse_widths[2][k];
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < up; ++i) {
        const float xx = (u[i + 1] - u[i]) * x_widths[i];
        const float yy = (v[i + north] - v[i]) * y_width;
        const float zz = (w[i + up] - w[i]) * z_width;
        const float xy = shear(u + i, u_area + i, 1, north, y_gaps.x, y_gaps.y) +
                         shear(v + i, v_area + i, north, 1, x_gaps[i], x_gaps[i + 1]);
        const float xz = shear(u + i, u_area + i, 1, up, z_gaps.x, z_gaps.y) +
                         shear(w + i, w_area + i, up, 1, x_gaps[i], x_gaps[i + 1]);
        const float yz = shear(v + i, v_area + i, north, up, z_gaps.x, z_gaps.y) +
                         shear(w + i, w_area + i, up, north, y_gaps.x, y_gaps.y);
        strain[i] = std::sqrt(2 * (xx * xx + yy * yy + zz * zz) + xy * xy + xz * xz + yz * yz);
        const float x = u[i] + u[i + 1];
        const float y = v[i] + v[i + north];
        const float z = w[i] + w[i + up];
        speed[i] = 0.5F * std::sqrt(x * x + y * y + z * z);
    }
}

SUNFIELD_WIDE void energy_sources(const Slab s, float* gain, float* sink) {
#pragma omp simd
    for (std::ptrdiff_t n = s.from; n < s.to; ++n) {
        const float energy = s.energy[n] + tiny;
        const float leaves = s.foliage[n] * s.speed[n];
        const float at_wall =
            s.friction[n] * s.wall_depth[n] * s.wall_nearness[n] * stress_per_energy * energy * s.speed[n];
        const float in_flow = s.volume[n] * s.viscosity[n] * s.strain[n] * s.strain[n];
        const float loss = s.volume[n] * s.dissipation[n] / energy + leaf_loss * leaves;
        gain[n] = larger(in_flow, at_wall) + leaves * s.speed[n] * s.speed[n] - loss * energy;
        sink[n] = s.volume[n] > 0 ? 2 * loss : held;
    }
}

SUNFIELD_WIDE void dissipation_sources(const Slab s, float* gain, float* sink) {
    constexpr float firmness = 1e4F;
#pragma omp simd
    for (std::ptrdiff_t n = s.from; n < s.to; ++n) {
        const float energy = s.energy[n] + tiny;
        const float dissipation = s.dissipation[n];
        const float rate = eddy_rate(energy, dissipation, s.strain[n]);
        const float leaves = s.foliage[n] * s.speed[n];
        const float made = c_1 * rate * s.volume[n] * s.viscosity[n] * s.strain[n] * s.strain[n] +
                           c_leaf * dissipation / energy * leaves * s.speed[n] * s.speed[n];
        const float loss = c_2 * rate * s.volume[n] + c_leaf * leaf_loss * leaves;
        // Beside a wall, the size of the eddies is known, and a stiff spring holds the dissipation to it.
        const float friction_speed = std::sqrt(stress_per_energy * energy);
        const float at_wall = friction_speed * friction_speed * friction_speed * s.wall_nearness[n];
        const float spring = firmness * s.volume[n];
        const bool has_wall = s.wall_nearness[n] > 0;
        gain[n] = has_wall ? spring * (at_wall - dissipation) : made - loss * dissipation;
        sink[n] = s.volume[n] > 0 ? (has_wall ? spring : 2 * loss) : held;
    }
}

SUNFIELD_WIDE void close_slab(const Slab s, float* viscosity, float* resistance) {
#pragma omp simd
    for (std::ptrdiff_t n = s.from; n < s.to; ++n) {
        const float energy = s.energy[n];
        viscosity[n] =
            c_mu * energy / eddy_rate(energy + tiny, s.dissipation[n], s.strain[n]) + air_viscosity;
        resistance[n] = s.friction[n] * std::sqrt(stress_per_energy * energy) + s.foliage[n] * s.speed[n];
    }
}

/// Estimates the area of the walls, floors and ceilings in a cell from how much of its faces is closed.
float wall_area_m2(const FlowDomain& domain, std::ptrdiff_t n, glm::vec3 widths) {
    glm::vec3 facing(0);
    for (int axis = 0; axis < 3; ++axis) {
        const float low = domain.areas.at(axis)[n];
        const float high = domain.areas.at(axis)[n + domain.layout.strides.at(axis)];
        facing[axis] = std::max(std::abs(high - low), 2 * domain.volumes[n] / widths[axis] - low - high);
    }
    return glm::length(facing);
}

}  // namespace

Turbulence::Turbulence(const FlowProblem& problem, FlowState& state)
    : problem_(problem),
      state_(state),
      friction_(problem.layout.size),
      wall_depth_(friction_),
      wall_nearness_(friction_),
      strain_(friction_),
      speed_(friction_) {
    const FlowDomain& domain = problem.domain;
    const auto open_m = static_cast<float>(problem.roughness_m);
    for_each_flow_cell(problem.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        const glm::vec3 widths = domain.grid.widths(cell);
        const float wall_m2 = wall_area_m2(domain, n, widths);
        if (wall_m2 <= 0.05F * domain.volumes[n] / std::max(widths.x, widths.y)) {
            return;
        }
        const float built = cell.z == first ? domain.built[domain.column(cell.x, cell.y)] : 1;
        const float roughness_m = open_m * std::pow(std::min(built_roughness_m / open_m, 1.0F), built);
        wall_depth_[n] = domain.volumes[n] / wall_m2;
        const float distance_m = std::max(wall_depth_[n] / 2, 0.1F);
        friction_[n] = wall_m2 * von_karman / std::log1p(distance_m / roughness_m);
        wall_nearness_[n] = 1 / (von_karman * (distance_m + roughness_m));
    });
    for_each_slab(problem.layout.end.y, [&](int j) { find_strain(j); });
    close();
}

Slab Turbulence::slab(int j, const Field& energies) const {
    const FieldLayout& layout = problem_.layout;
    const std::ptrdiff_t n = layout.index(0, j, 0);
    return {&problem_.domain.volumes[n],
            &problem_.domain.foliage[n],
            &friction_[n],
            &wall_depth_[n],
            &wall_nearness_[n],
            &strain_[n],
            &speed_[n],
            &energies[n],
            &state_.dissipation[n],
            &state_.viscosity[n],
            layout.index(0, 0, first),
            layout.index(0, 0, layout.end.z)};
}

void Turbulence::find_strain(int j) {
    for (int k = first; k < problem_.layout.end.z; ++k) {
        const std::ptrdiff_t start = problem_.layout.index(0, j, k);
        strain_row(problem_, state_, j, k, &strain_[start], &speed_[start]);
    }
}

Equation Turbulence::energy_equation() const {
    return {energy, state_.energy, 1, [this](int j, float* gain, float* sink) {
                energy_sources(slab(j, state_.energy), gain, sink);
                problem_.hold_boundary(energy, j, sink);
            }};
}

Equation Turbulence::dissipation_equation(const Field& new_energy) const {
    return {dissipation, state_.dissipation, 1 / dissipation_prandtl,
            [this, &new_energy](int j, float* gain, float* sink) {
                dissipation_sources(slab(j, new_energy), gain, sink);
                problem_.hold_boundary(dissipation, j, sink);
            }};
}

void Turbulence::close() {
    for_each_slab(problem_.layout.end.y, [&](int j) {
        const std::ptrdiff_t start = problem_.layout.index(0, j, 0);
        close_slab(slab(j, state_.energy), &state_.viscosity[start], &state_.resistance[start]);
    });
    problem_.extend_outward(state_.viscosity);
    problem_.extend_outward(state_.resistance);
}

}  // namespace sunfield
