#include "render/passes/water_reflection.h"

#include <algorithm>

namespace sunfield {

std::optional<double> main_water_z(const View& view, const Landscape& land, const CoverMaps* cover) {
    constexpr int probes = 24;
    const View whole = view.whole();
    std::vector<double> levels;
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
            levels.push_back(land.terrain.z(*place));
        }
    }
    if (levels.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(levels);
    return levels[levels.size() / 2];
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
