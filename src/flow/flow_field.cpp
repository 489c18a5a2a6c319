#include "flow/flow_field.h"

#include "core/cells.h"

namespace sunfield {

namespace {

FlowSample flow_in_cell(const FlowDomain& domain, const FlowState& state, glm::ivec3 cell) {
    const std::ptrdiff_t n = domain.layout.index(cell);
    const glm::vec3 widths = domain.grid.widths(cell);
    glm::vec3 velocity(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Field& area = domain.areas.at(axis);
        const Field& speed = state.velocity.at(axis);
        const std::ptrdiff_t next = n + domain.layout.strides.at(axis);
        velocity[axis] = (area[n] * speed[n] + area[next] * speed[next]) /
                         std::max(area[n] + area[next], 2 * domain.volumes[n] / widths[axis]);
    }
    return {{domain.grid.vector_in_site(glm::vec2(velocity)), velocity.z}, state.energy[n]};
}

}  // namespace

KeptCells::KeptCells(const FlowDomain& domain, const std::function<bool(glm::ivec3)>& wants)
    : frame(static_cast<const FlowFrame&>(domain)), slots(domain.layout.size, -1) {
    for_each_flow_cell(frame.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        slots[n] = domain.volumes[n] > 0 && wants(cell) ? 0 : -1;
    });
    for (std::int32_t count = 0; std::int32_t & slot : slots) {
        slot = slot == 0 ? count++ : -1;
        open.resize(count);
    }
    for_each_flow_cell(frame.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        if (const glm::vec3 widths = frame.grid.widths(cell); slots[n] >= 0) {
            open[slots[n]] = domain.volumes[n] / (widths.x * widths.y * widths.z);
        }
    });
}

bool is_near_floor(const FlowDomain& domain, glm::ivec3 cell, double height_m) {
    const GridAxis& up = domain.grid.axes[2];
    // A floor may lie anywhere in its cell, and the first centre above the height is needed too.
    for (int k = cell.z; k >= GridAxis::first && up.centre(cell.z - 1) < up.face(k + 1) + height_m; --k) {
        const std::ptrdiff_t n = domain.layout.index(cell.x, cell.y, k);
        if (domain.areas[2][n] < domain.areas[2][n + domain.layout.strides[2]] || domain.areas[2][n] == 0) {
            return true;
        }
    }
    return false;
}

void FlowField::take(const FlowDomain& domain, const FlowState& state, float weight) {
    samples.resize(cells->open.size());
    for_each_flow_cell(domain.layout, [&](glm::ivec3 cell, std::ptrdiff_t n) {
        if (const std::int32_t slot = cells->slots[n]; slot >= 0) {
            const FlowSample now = flow_in_cell(domain, state, cell);
            FlowSample& kept = samples[slot];
            kept = {glm::mix(kept.velocity, now.velocity, weight), glm::mix(kept.energy, now.energy, weight)};
        }
    });
}

std::array<KeptCells::Corner, 8> KeptCells::corners_at(glm::dvec3 place) const {
    place = frame.in_grid(place);
    glm::ivec3 low(0);
    glm::vec3 share(0);
    for (int axis = 0; axis < 3; ++axis) {
        std::tie(low[axis], share[axis]) = frame.grid.axes.at(axis).between_centres(place[axis]);
    }
    std::array<Corner, 8> corners{};
    float total = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 side(corner % 2, corner / 2 % 2, corner / 4);
        if (const std::int32_t slot = slots[frame.layout.index(low + side)]; slot >= 0) {
            const glm::vec3 nearness = glm::mix(1.0F - share, share, glm::vec3(side));
            corners.at(corner) = {slot, nearness.x * nearness.y * nearness.z * open[slot] + 1e-9F};
            total += corners.at(corner).weight;
        }
    }
    for (Corner& corner : corners) {
        corner.weight = total > 0 ? corner.weight / total : 0;
    }
    return corners;
}

FlowSample FlowField::at(glm::dvec3 place) const {
    FlowSample sum;
    bool has_air = false;
    for (const auto& [slot, weight] : cells->corners_at(place)) {
        if (weight > 0) {
            sum = {sum.velocity + weight * samples[slot].velocity,
                   sum.energy + weight * samples[slot].energy};
            has_air = true;
        }
    }
    return has_air ? sum : FlowSample{glm::vec3(no_value), no_value};
}

bool FlowField::is_open(glm::dvec3 place) const {
    const FlowFrame& frame = cells->frame;
    const std::array<GridAxis, 3>& axes = frame.grid.axes;
    place = frame.in_grid(place);
    const std::int32_t slot = cells->slots[frame.layout.index(
        axes[0].cell_at(place.x), axes[1].cell_at(place.y), axes[2].cell_at(place.z))];
    return place.z > 0 && slot >= 0 && cells->open[slot] >= 0.5F;
}

}  // namespace sunfield
