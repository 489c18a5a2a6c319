#include "mesh/streets.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace sunfield {
namespace {

constexpr double widest_gap_m = 110;
constexpr double margin_m = 12;
constexpr float unreached = 1e12F;

/// Replaces each value by the least of value[j] + (i - j)^2, by the lower envelope of those parabolas:
/// Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions" (2012).
void spread(std::span<double> line) {
    struct Parabola {
        double at;
        double height;
        double from;
    };
    std::vector<Parabola> envelope{{0, line[0], -1e30}};
    for (std::size_t i = 1; i < line.size(); ++i) {
        Parabola next{static_cast<double>(i), line[i], 0};
        for (;; envelope.pop_back()) {
            const Parabola& last = envelope.back();
            next.from = (next.height - last.height + next.at * next.at - last.at * last.at) /
                        (2 * (next.at - last.at));
            if (next.from > last.from) {
                break;
            }
        }
        envelope.push_back(next);
    }
    auto lowest = envelope.begin();
    for (std::size_t i = 0; i < line.size(); ++i) {
        const auto at = static_cast<double>(i);
        while (lowest + 1 != envelope.end() && lowest[1].from < at) {
            ++lowest;
        }
        line[i] = lowest->height + (at - lowest->at) * (at - lowest->at);
    }
}

/// Turns a grid into the distance in metres to the nearest cell whose value is above `level`.
void distance_to_above(Grid<float>& grid, double level) {
    for (float& value : grid.values) {
        value = value > level ? 0 : unreached;
    }
    for (int axis = 0; axis < 2; ++axis) {
        std::vector<double> line(grid.size[axis]);
        for (glm::ivec2 cell(0); cell[1 - axis] < grid.size[1 - axis]; ++cell[1 - axis]) {
            for (cell[axis] = 0; cell[axis] < grid.size[axis]; ++cell[axis]) {
                line[cell[axis]] = grid[cell];
            }
            spread(line);
            for (cell[axis] = 0; cell[axis] < grid.size[axis]; ++cell[axis]) {
                grid[cell] = static_cast<float>(axis == 0 ? line[cell[axis]]
                                                          : std::sqrt(line[cell[axis]]) * grid.cell_m);
            }
        }
    }
}

}  // namespace

Grid<std::uint8_t> find_streets(const Scene& scene) {
    const glm::dvec2 extent = scene.bounds.size();
    const double cell_m = std::max(1.5, std::max(extent.x, extent.y) / 768);
    const double reach_m = widest_gap_m / 2;
    const Box2 box = plan(scene.bounds).grown(reach_m + 3 * cell_m);

    // Grow the buildings until the gaps close, then measure back in from the land that is left.
    Grid<float> field = roof_heights(scene, box, cell_m);
    distance_to_above(field, 0);
    distance_to_above(field, reach_m);

    Grid<std::uint8_t> streets(box, cell_m, 0);
    std::ranges::transform(field.values, streets.values.begin(), [&](float from_land_m) {
        const double inside = (from_land_m - (reach_m - margin_m)) / street_range_m;
        return static_cast<std::uint8_t>(std::lround(127.5 * (1 + std::clamp(inside, -1.0, 1.0))));
    });
    return streets;
}

}  // namespace sunfield
