#include "mesh/streets.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr double neighbourhood_m = 45;

/// Where buildings cover this share of the neighbourhood, the ground between them is all street.
constexpr float dense_cover = 0.3F;

/// Replaces each value by the mean of those within `radius` cells along one axis.
void average_along(Grid<float>& grid, int axis, int radius) {
    const int length = grid.size[axis];
    std::vector<float> sums(length + 1);
    for (glm::ivec2 cell(0); cell[1 - axis] < grid.size[1 - axis]; ++cell[1 - axis]) {
        for (cell[axis] = 0; cell[axis] < length; ++cell[axis]) {
            sums[cell[axis] + 1] = sums[cell[axis]] + grid[cell];
        }
        for (cell[axis] = 0; cell[axis] < length; ++cell[axis]) {
            grid[cell] =
                (sums[std::min(cell[axis] + radius + 1, length)] - sums[std::max(cell[axis] - radius, 0)]) /
                static_cast<float>(2 * radius + 1);
        }
    }
}

}  // namespace

Grid<std::uint8_t> find_streets(const Scene& scene) {
    constexpr int rounds = 3;  // Three running means are close to a Gaussian.
    const glm::dvec2 extent = scene.bounds.size();
    const double cell_m = std::max(4.0, std::max(extent.x, extent.y) / 768);
    const int radius = std::max(1, static_cast<int>(neighbourhood_m / cell_m));
    const Box2 box = plan(scene.bounds).grown((rounds * radius + 2) * cell_m);

    Grid<float> cover = roof_heights(scene, box, cell_m);
    std::ranges::transform(cover.values, cover.values.begin(),
                           [](float roof) { return roof > 0 ? 1.F : 0.F; });
    for (int round = 0; round < 2 * rounds; ++round) {
        average_along(cover, round % 2, radius);
    }
    Grid<std::uint8_t> streets(box, cell_m, 0);
    std::ranges::transform(cover.values, streets.values.begin(), [](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * glm::smoothstep(0.F, dense_cover, share)));
    });
    return streets;
}

}  // namespace sunfield
