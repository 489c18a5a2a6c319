#include "flow/flow_state.h"

#include <algorithm>

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;

/// A side is an outlet if the wind leaves through it at more than about 15 degrees.
constexpr double least_outflow = 0.25;

}  // namespace

FlowProblem::FlowProblem(const FlowDomain& air, const Inflow& inflow, glm::dvec2 toward)
    : domain(air), layout(air.layout), roughness_m(inflow.roughness_m()) {
    for (int axis = 0; axis < 3; ++axis) {
        const GridAxis& cells = domain.grid.axes.at(axis);
        for (int n = 0; n < cells.size() + vector_lanes; ++n) {
            const int cell = std::min(n, cells.size() - 1);
            inverse_widths.at(axis).push_back(static_cast<float>(1 / cells.width(cell)));
            inverse_last_widths.at(axis).push_back(
                static_cast<float>(1 / cells.width(std::max(cell - 1, 0))));
            inverse_gaps.at(axis).push_back(static_cast<float>(1 / cells.gap(cell)));
        }
    }
    is_outlet = {{{(toward.x < -least_outflow), (toward.x > least_outflow)},
                  {(toward.y < -least_outflow), (toward.y > least_outflow)}}};
    const GridAxis& up = domain.grid.axes[2];
    profiles.fill(Field(up.size()));
    upkeep.fill(Field(up.size()));
    for (int k = first; k < up.size(); ++k) {
        profiles[along_x][k] = static_cast<float>(toward.x * inflow.speed(up.centre(k)));
        profiles[along_y][k] = static_cast<float>(toward.y * inflow.speed(up.centre(k)));
        profiles[energy][k] = static_cast<float>(inflow.energy(up.centre(k)));
        profiles[dissipation][k] = static_cast<float>(inflow.dissipation(up.centre(k)));
    }
}

FlowState FlowProblem::undisturbed() const {
    const auto spread = [&](Transported quantity, const Field& openings) {
        Field values(layout.size);
        for_each_flow_cell(layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
            values[n] = openings[n] > 0 ? profiles.at(quantity)[cell.z] : 0;
        });
        for (int j = 0; j < domain.grid.axes[1].size(); ++j) {
            for (int k = first; k < layout.end.z; ++k) {
                values[layout.index(layout.end.x, j, k)] = profiles.at(quantity)[k];
            }
        }
        for (int k = first; k < layout.end.z; ++k) {
            std::fill_n(&values[layout.index(0, layout.end.y, k)], layout.row_length(),
                        profiles.at(quantity)[k]);
        }
        set_boundary(quantity, values);
        return values;
    };
    const Field zeros(layout.size);
    return {.velocity = {spread(along_x, domain.areas[0]), spread(along_y, domain.areas[1]), zeros},
            .crossing = domain.has_relief ? zeros : Field(),
            .pressure = zeros,
            .energy = spread(energy, domain.volumes),
            .dissipation = spread(dissipation, domain.volumes),
            .viscosity = zeros,
            .resistance = zeros};
}

glm::ivec2 FlowProblem::solved(Transported quantity, int axis) const {
    const bool is_normal = quantity == axis;
    return {first + (is_normal && !is_outlet.at(axis)[0] ? 1 : 0),
            layout.end[axis] - (is_normal && is_outlet.at(axis)[1] ? 0 : 1)};
}

void FlowProblem::hold_boundary(Transported quantity, int j, float* sink) const {
    const glm::ivec2 slabs = solved(quantity, 1);
    const glm::ivec2 columns = j < slabs[0] || j > slabs[1] ? glm::ivec2(0, -1) : solved(quantity, 0);
    for (int k = first; k < layout.end.z; ++k) {
        float* const row = sink + layout.index(0, 0, k);
        std::fill_n(row, columns[0], held);
        std::fill(row + columns[1] + 1, row + layout.row_length(), held);
    }
}

void FlowProblem::extend_outward(Field& values) const {
    const glm::ivec3 end = layout.end;
    for (int j = first; j < end.y; ++j) {
        for (int k = first; k < end.z; ++k) {
            values[layout.index(first - 1, j, k)] = values[layout.index(first, j, k)];
            values[layout.index(end.x, j, k)] = values[layout.index(end.x - 1, j, k)];
        }
        std::copy_n(&values[layout.index(0, j, end.z - 1)], layout.row_length(),
                    &values[layout.index(0, j, end.z)]);
    }
    std::copy_n(&values[layout.index(0, first, 0)], layout.strides[1],
                &values[layout.index(0, first - 1, 0)]);
    std::copy_n(&values[layout.index(0, end.y - 1, 0)], layout.strides[1],
                &values[layout.index(0, end.y, 0)]);
}

void FlowProblem::set_boundary(Transported quantity, Field& values) const {
    const Field& profile = profiles.at(quantity);
    const int length = layout.row_length();
    const int slabs = domain.grid.axes[1].size();
    const glm::ivec2 columns = solved(quantity, 0);
    const glm::ivec2 own_slabs = solved(quantity, 1);
    for (int j = own_slabs[0]; j <= own_slabs[1]; ++j) {
        for (int k = 0; k < std::ssize(profile); ++k) {
            float* const row = &values[layout.index(0, j, k)];
            if (k < first || k >= layout.end.z) {
                std::fill_n(row, length, profile[k]);
                continue;
            }
            std::fill_n(row, columns[0], is_outlet[0][0] ? row[columns[0]] : profile[k]);
            std::fill(row + columns[1] + 1, row + length, is_outlet[0][1] ? row[columns[1]] : profile[k]);
        }
    }
    for (int j = 0; j < slabs; ++j) {
        const int nearest = std::clamp(j, own_slabs[0], own_slabs[1]);
        for (int k = 0; j != nearest && k < std::ssize(profile); ++k) {
            float* const row = &values[layout.index(0, j, k)];
            is_outlet[1].at(j < nearest ? 0 : 1)
                ? std::copy_n(&values[layout.index(0, nearest, k)], length, row)
                : std::fill_n(row, length, profile[k]);
        }
    }
}

}  // namespace sunfield
