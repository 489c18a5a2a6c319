#include "import/terrain/fill_voids.h"

#include <numbers>

namespace sunfield {
namespace {

/// Runs one pass of the chamfer distance transform, north-eastward if `way` is 1 and south-westward if it is
/// -1.
void sweep(Grid<float>& distance, int way) {
    const glm::ivec2 start = way > 0 ? glm::ivec2(0) : distance.size - 1;
    for_each_cell(distance, [&](glm::ivec2 step) {
        const glm::ivec2 cell = start + way * step;
        float& own = distance[cell];
        if (own > 0) {
            const auto behind = [&](int x, int y) {
                return nearest(distance, cell - way * glm::ivec2(x, y));
            };
            own = std::min({own, std::min(behind(1, 0), behind(0, 1)) + 1,
                            std::min(behind(1, 1), behind(-1, 1)) + std::numbers::sqrt2_v<float>});
        }
    });
}

void relax(Grid<float>& grid, const std::vector<glm::ivec2>& cells) {
    constexpr int rounds = 30;
    constexpr float tension = 0.15F;
    constexpr float haste = 1.4F;
    for (int round = 0; round < rounds; ++round) {
        for (const glm::ivec2 cell : cells) {
            const auto four = [&](int x, int y) {
                return nearest(grid, cell + glm::ivec2(x, y)) + nearest(grid, cell + glm::ivec2(-y, x)) +
                       nearest(grid, cell - glm::ivec2(x, y)) + nearest(grid, cell - glm::ivec2(-y, x)) -
                       4 * grid[cell];
            };
            const float sides = four(1, 0);
            const float bending = 8 * sides - 2 * four(1, 1) - four(2, 0);
            grid[cell] += haste * glm::mix(bending, sides, tension) / glm::mix(20.F, 4.F, tension);
        }
    }
}

}  // namespace

Grid<float> distance_to_values(const Grid<float>& grid) {
    Grid<float> distance = mapped(grid, [](float value) { return is_gap(value) ? 1e9F : 0.F; });
    sweep(distance, 1);
    sweep(distance, -1);
    return distance;
}

Grid<std::uint8_t> open_gaps(const Grid<float>& grid) {
    Grid<std::uint8_t> open = mapped(grid, [](float) { return std::uint8_t{0}; });
    std::vector<glm::ivec2> front;
    const auto reach = [&](glm::ivec2 cell) {
        if (grid.holds(cell) && open[cell] == 0 && is_gap(grid[cell])) {
            open[cell] = 1;
            front.push_back(cell);
        }
    };
    for (int i = 0; i < std::max(grid.size.x, grid.size.y); ++i) {
        for (const glm::ivec2 cell : {glm::ivec2(i, 0), {0, i}, {i, grid.size.y - 1}, {grid.size.x - 1, i}}) {
            reach(cell);
        }
    }
    while (!front.empty()) {
        const glm::ivec2 cell = front.back();
        front.pop_back();
        for (const glm::ivec2 step : {glm::ivec2(0, 1), {0, -1}, {1, 0}, {-1, 0}}) {
            reach(cell + step);
        }
    }
    return open;
}

void average_onto(const Grid<float>& fine, Grid<float>& coarse) {
    Grid<float> counts = mapped(coarse, [](float) { return 0.F; });
    for_each_cell(fine, [&](glm::ivec2 cell) {
        if (is_gap(fine[cell])) {
            return;
        }
        if (const glm::ivec2 target = coarse.cell_at(fine.centre_of(cell)); coarse.holds(target)) {
            const float count = ++counts[target];
            coarse[target] = count == 1 ? fine[cell] : coarse[target] + (fine[cell] - coarse[target]) / count;
        }
    });
}

void fill_gaps(Grid<float>& grid) {
    if (std::ranges::none_of(grid.values, is_gap) || std::ranges::all_of(grid.values, is_gap)) {
        return;
    }
    Grid<float> coarse(grid.box().grown(-1e-3 * grid.cell_m), 2 * grid.cell_m, no_value);
    average_onto(grid, coarse);
    fill_gaps(coarse);

    // Further from any value, the coarser solution is already as good as this grid's would be.
    constexpr float near_cells = 8;
    const Grid<float> distance = distance_to_values(grid);
    std::vector<glm::ivec2> near;
    for_each_cell(grid, [&](glm::ivec2 cell) {
        if (distance[cell] > 0) {
            grid[cell] = static_cast<float>(coarse.at(grid.centre_of(cell)));
            if (distance[cell] <= near_cells) {
                near.push_back(cell);
            }
        }
    });
    relax(grid, near);
}

void fill_ground(Grid<float>& grid) {
    if (std::ranges::none_of(grid.values, is_gap)) {
        return;
    }
    float lowest = std::numeric_limits<float>::max();
    for (const float value : grid.values) {
        lowest = value < lowest ? value : lowest;
    }
    const bool has_sea = std::ranges::find(grid.values, 0.F) != grid.values.end();
    const Grid<float> given = grid;
    Grid<float> land;
    if (has_sea) {
        land =
            mapped(grid, [](float value) { return is_gap(value) ? value : static_cast<float>(value != 0); });
        fill_gaps(land);
    }
    fill_gaps(grid);
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
        if (is_gap(given.values[i])) {
            // A spline overshoots, but it should not dig below the sea where nothing else does.
            const float value = lowest < 0 ? grid.values[i] : std::max(grid.values[i], lowest / 2);
            grid.values[i] = has_sea ? value * glm::smoothstep(0.35F, 0.85F, land.values[i]) : value;
        }
    }
}

}  // namespace sunfield
