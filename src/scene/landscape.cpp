#include "scene/landscape.h"

#include <algorithm>

namespace sunfield {

std::optional<glm::dvec2> Landscape::hit(glm::dvec3 from, glm::dvec3 direction) const {
    direction = glm::normalize(direction);
    for (double range_m = 0; range_m < 3e5;) {
        const glm::dvec3 point = from + direction * range_m;
        const double above_m = point.z - terrain.z(point);
        if (above_m <= 0) {
            return point;
        }
        range_m += std::max(0.5 * above_m, 0.01 * range_m + 0.01);
    }
    return std::nullopt;
}

glm::dvec2 Landscape::elevations_within(const Box2& box) const {
    Box<glm::dvec1> found;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const Grid<glm::vec2>& grid = blocks[i];
        const Grid<float>& level = terrain.levels[i].elevation;
        const Box2 wider = box.grown(level.cell_m);
        const Box2 shared = wider.overlap(level.box());
        if (shared.empty() && i + 1 < blocks.size()) {
            continue;
        }
        const glm::ivec2 low = glm::clamp(grid.cell_at(wider.min), glm::ivec2(0), grid.size - 1);
        const glm::ivec2 high = glm::clamp(grid.cell_at(wider.max), glm::ivec2(0), grid.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                found.add({glm::dvec1(grid[{x, y}].x), glm::dvec1(grid[{x, y}].y)});
            }
        }
        if (shared.min == wider.min && shared.max == wider.max) {
            break;
        }
    }
    return found.empty() ? glm::dvec2(0) : glm::dvec2(found.min.x, found.max.x);
}

}  // namespace sunfield
