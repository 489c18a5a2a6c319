#include "import/buildings/ground_under.h"

#include "core/cells.h"

namespace sunfield {

std::vector<glm::dvec2> centres_inside(const Polygon& polygon, const Grid<float>& grid) {
    constexpr int most_a_side = 128;
    const Footprint footprint{polygon};
    const Box2 box = bounds(footprint);
    const glm::ivec2 low = grid.cell_at(box.min);
    const glm::ivec2 high = grid.cell_at(box.max);
    const int stride = 1 + static_cast<int>(longer_side(box) / grid.cell_m / most_a_side);
    std::vector<glm::dvec2> centres;
    for (int y = low.y; y <= high.y; y += stride) {
        for (int x = low.x; x <= high.x; x += stride) {
            if (contains(footprint, grid.centre_of({x, y}))) {
                centres.push_back(grid.centre_of({x, y}));
            }
        }
    }
    return centres;
}

ElevationRange ground_under(const Polygon& polygon, const Terrain& terrain) {
    const Grid<float>& grid = terrain.level_at(polygon.front().front()).elevation;
    ElevationRange range;
    for (const Ring& ring : polygon) {
        glm::dvec2 from = ring.back();
        for (const glm::dvec2 to : ring) {
            const int steps = 1 + static_cast<int>(4 * glm::distance(from, to) / grid.cell_m);
            for (int step = 0; step < steps; ++step) {
                range.add(terrain.elevation(glm::mix(from, to, static_cast<double>(step) / steps)));
            }
            from = to;
        }
    }
    for (const glm::dvec2 centre : centres_inside(polygon, grid)) {
        range.add(terrain.elevation(centre));
    }
    return range;
}

}  // namespace sunfield
