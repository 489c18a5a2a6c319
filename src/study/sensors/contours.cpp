#include "study/sensors/contours.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <array>

#include "geo/polygonize.h"

namespace sunfield {

Footprint ground_where(const StudyResult& result, const Box2& box,
                       const std::function<bool(std::size_t)>& holds) {
    // A plan on paper cannot show more cells than this across.
    constexpr double most_cells = 1200;
    const Region& region = result.region;
    const int stride =
        static_cast<int>(std::max(box.size().x, box.size().y) / region.cell_m / most_cells) + 1;
    const glm::ivec2 first = region.cell_at(box.min);
    const glm::dvec2 corner = region.corner + glm::dvec2(first) * region.cell_m;
    Grid<std::uint8_t> mask({corner, glm::max(box.max, corner)}, stride * region.cell_m, 0);
    for (std::size_t i = 0; i < result.sensors.size() && result.sensors[i].surface <= Surface::roof; ++i) {
        const glm::ivec2 cell = region.cell_of(result.sensors[i].index) - first;
        if (result.sensors[i].surface == Surface::ground && cell.x >= 0 && cell.y >= 0 &&
            cell % stride == glm::ivec2(stride / 2) && mask.holds(cell / stride) && holds(i)) {
            mask[cell / stride] = 1;
        }
    }
    return outlines_of(mask);
}

void fill_bands(const StudyResult& result, std::span<const float> values, std::span<const float> limits,
                ResultMap& map) {
    tbb::parallel_for(std::size_t{0}, limits.size(), [&](std::size_t band) {
        map.layers[band].areas =
            ground_where(result, map.box, [&](std::size_t i) { return values[i] >= limits[band]; });
    });
}

ResultMap contour_map(const StudyResult& result, const Box2& box, std::span<const float> hours,
                      double most_hours) {
    constexpr auto colors = std::to_array<Srgb>(
        {{0x56619c}, {0x8f7db8}, {0xd08fb0}, {0xf3a68c}, {0xfbcb7c}, {0xfdeaa0}, {0xfff8d6}});
    const int step = std::max(1, static_cast<int>(std::ceil(most_hours / colors.size())));
    ResultMap map{"Hours of sun", box};
    std::vector<float> limits;
    for (int band = 0; band == 0 || (band < std::ssize(colors) && band * step < most_hours); ++band) {
        map.layers.push_back({.name = fmt::format("from {} h", band * step),
                              .color = colors.at(band),
                              .is_outline = band > 0});
        limits.push_back(static_cast<float>(band * step));
    }
    fill_bands(result, hours, limits, map);
    return map;
}

}  // namespace sunfield
