#include "mesh/streets.h"

#include <algorithm>
#include <cmath>

#include "core/blur.h"

namespace sunfield {
namespace {

constexpr double neighbourhood_m = 45;

/// Where buildings cover this fraction of the neighbourhood, the ground between them is all street.
constexpr float dense_cover = 0.3F;

}  // namespace

Grid<std::uint8_t> find_streets(const Scene& scene) {
    const glm::dvec2 extent = scene.bounds.size();
    const double cell_m = std::max(4.0, std::max(extent.x, extent.y) / 768);
    const int radius = std::max(1, static_cast<int>(neighbourhood_m / cell_m));
    const Box2 box = plan(scene.bounds).grown((3 * radius + 2) * cell_m);

    Grid<float> cover = roof_heights(scene, box, cell_m);
    std::ranges::transform(cover.values, cover.values.begin(),
                           [](float roof) { return roof > no_roof ? 1.F : 0.F; });
    blur(cover, radius);
    Grid<std::uint8_t> streets(box, cell_m, 0);
    std::ranges::transform(cover.values, streets.values.begin(), [](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * glm::smoothstep(0.F, dense_cover, share)));
    });
    return streets;
}

}  // namespace sunfield
