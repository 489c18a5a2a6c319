#include "render/passes/water_reflection.h"

#include <algorithm>

namespace sunfield {

std::optional<SeenWater> find_water(const View& view, const Landscape& land, const CoverMaps* cover) {
    constexpr int probes = 24;
    const View whole = view.whole();
    std::vector<glm::dvec3> levels;
    for (int i = 0; i < probes * probes; ++i) {
        const glm::dvec2 pixel = (glm::dvec2(glm::ivec2(i % probes, i / probes)) + 0.5) *
                                 glm::dvec2(whole.size) / static_cast<double>(probes);
        const std::optional<glm::dvec2> place =
            land.hit(whole.point(pixel, 0), whole.point(pixel, 1) - whole.point(pixel, 0));
        if (!place) {
            continue;
        }
        const bool mapped = cover != nullptr && land.cover.mapped.distance(*place) == 0;
        if ((mapped ? cover->depths_at(*place).front()
                    : land.terrain.level_at(*place).water_depth.at(*place)) > 0) {
            levels.emplace_back(pixel, land.terrain.z(*place));
        }
    }
    if (levels.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(levels, {}, [](glm::dvec3 probe) { return probe.z; });
    SeenWater water{levels[levels.size() / 2].z, {}};
    const glm::dvec2 reach = 1.5 * glm::dvec2(whole.size) / static_cast<double>(probes);
    for (const glm::dvec3 probe : levels) {
        water.pixels.add(Box2{glm::dvec2(probe) - reach, glm::dvec2(probe) + reach});
    }
    return water;
}

View part_of(const View& tile, const Box2& pixels) {
    View part = tile;
    part.corner = glm::max(tile.corner, glm::ivec2(pixels.min));
    part.size = glm::max(glm::min(tile.corner + tile.size, glm::ivec2(pixels.max)) - part.corner, 0);
    return part;
}

View mirrored_view(const View& view, double water_z, double scale) {
    View mirrored = view;
    mirrored.camera.eye.z = 2 * water_z - view.camera.eye.z;
    mirrored.camera.pitch_deg = 180 - view.camera.pitch_deg;
    mirrored.camera.shift = -view.camera.shift;
    mirrored.corner.y = view.picture_size.y - view.corner.y - view.size.y;
    const auto scaled = [&](glm::ivec2 pixels) { return glm::ivec2(glm::round(glm::dvec2(pixels) * scale)); };
    return {mirrored.camera, glm::max(scaled(view.picture_size), 1), scaled(mirrored.corner),
            glm::max(scaled(view.size), 1)};
}

}  // namespace sunfield
