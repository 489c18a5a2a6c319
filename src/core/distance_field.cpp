#include "core/distance_field.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// Holds the vector from each cell to the nearest known point of the edge, measured in cells.
using Offsets = Grid<glm::vec2>;

void take_if_nearer(glm::vec2& best, glm::vec2 other) {
    best = other.x * other.x + other.y * other.y < best.x * best.x + best.y * best.y ? other : best;
}

/// If the cell is beside the edge, sets its offset to the foot of its perpendicular on that edge.
void seed(const Grid<float>& field, glm::ivec2 cell, glm::vec2& offset) {
    const float own = field[cell];
    glm::vec2 slope(0);
    bool is_beside_edge = false;
    for (int axis = 0; axis < 2; ++axis) {
        glm::ivec2 step(0);
        step[axis] = 1;
        const float ahead = field[glm::min(cell + step, field.size - 1)];
        const float behind = field[glm::max(cell - step, 0)];
        const bool crosses_ahead = (ahead > 0) != (own > 0);
        const bool crosses_behind = (behind > 0) != (own > 0);
        is_beside_edge = is_beside_edge || crosses_ahead || crosses_behind;
        slope[axis] = crosses_ahead ? ahead - own : crosses_behind ? own - behind : (ahead - behind) / 2;
    }
    if (is_beside_edge) {
        offset = -own * slope / std::max(glm::dot(slope, slope), 1e-20F);
    }
}

/// Propagates offsets from the row `from_y` into the row `y`, and then along that row in both directions.
void sweep_row(Offsets& offsets, int y, int from_y) {
    glm::vec2* const row = &offsets[{0, y}];
    const int last = offsets.size.x - 1;
    if (offsets.holds({0, from_y})) {
        const glm::vec2* const before = &offsets[{0, from_y}];
        for (int x = 0; x <= last; ++x) {
            for (int from_x = std::max(x - 1, 0); from_x <= std::min(x + 1, last); ++from_x) {
                take_if_nearer(row[x], before[from_x] + glm::vec2(from_x - x, from_y - y));
            }
        }
    }
    for (int x = 1; x <= last; ++x) {
        take_if_nearer(row[x], row[x - 1] - glm::vec2(1, 0));
    }
    for (int x = last - 1; x >= 0; --x) {
        take_if_nearer(row[x], row[x + 1] + glm::vec2(1, 0));
    }
}

}  // namespace

void to_signed_distance(Grid<float>& field) {
    const auto is_inside = [](float value) { return value > 0; };
    if (std::ranges::all_of(field.values, is_inside) || std::ranges::none_of(field.values, is_inside)) {
        std::ranges::fill(field.values, is_inside(field.values.front()) ? far_m : -far_m);
        return;
    }
    Offsets offsets = grid_like(field, glm::vec2(1e6F));
    for_each_cell(field, [&](glm::ivec2 cell) { seed(field, cell, offsets[cell]); });
    for (int y = 0; y < field.size.y; ++y) {
        sweep_row(offsets, y, y - 1);
    }
    for (int y = field.size.y - 1; y >= 0; --y) {
        sweep_row(offsets, y, y + 1);
    }
    for_each_cell(field, [&](glm::ivec2 cell) {
        const float metres = std::min(glm::length(offsets[cell]) * static_cast<float>(field.cell_m), far_m);
        field[cell] = is_inside(field[cell]) ? metres : -metres;
    });
}

}  // namespace sunfield
