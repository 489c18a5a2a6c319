#include "view/landmarks.h"

#include <algorithm>
#include <map>

namespace sunfield {
namespace {

/// Returns an even sample of the buildings' vertices, plus the outermost vertices of each tile.
Points of_buildings(const Scene& scene) {
    std::size_t total = 0;
    for (const Tile& tile : scene.tiles) {
        total += tile.vertices.size();
    }
    const std::size_t stride = total / 20'000 * 2 + 1;  // An odd stride samples both feet and tops.
    Points points;
    for (const Tile& tile : scene.tiles) {
        for (std::size_t i = 0; i < tile.vertices.size(); i += stride) {
            points.push_back(tile.origin + glm::dvec3(tile.vertices[i].position));
        }
        for (int axis = 0; axis < 3 && stride > 1; ++axis) {
            const auto [least, most] = std::ranges::minmax(
                tile.vertices, {}, [&](const BuildingVertex& vertex) { return vertex.position[axis]; });
            points.push_back(tile.origin + glm::dvec3(least.position));
            points.push_back(tile.origin + glm::dvec3(most.position));
        }
    }
    return points;
}

Points of_land(const Scene& scene) {
    constexpr int steps = 24;
    const Box2 box = plan(subject(scene));
    Points points;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const glm::dvec2 place = box.min + box.size() * glm::dvec2(x, y) / static_cast<double>(steps);
            points.emplace_back(place, scene.land.terrain.z(place));
        }
    }
    for (const Grove& grove : scene.groves) {
        points.emplace_back(plan(grove.bounds).centre(), grove.bounds.max.z);
    }
    return points;
}

}  // namespace

Points landmarks(const Scene& scene) {
    return scene.tiles.empty() ? of_land(scene) : of_buildings(scene);
}

Box3 subject(const Scene& scene) {
    if (!scene.tiles.empty()) {
        return scene.bounds;
    }
    return scene.land.exists() ? scene.land.extent : scene.standing;
}

Box3 busiest_spot(const Scene& scene, const CameraSettings& chosen) {
    constexpr double cell_m = 50;
    constexpr double least_built_share = 0.008;
    constexpr double least_width_m = 3000;
    constexpr double group_m = 300;
    const glm::dvec2 size = plan(scene.bounds).size();
    if (scene.tiles.empty() || scene.buildings.size() > 2000 || glm::length(size) < least_width_m ||
        chosen.framing != Framing::aerial || chosen.position || chosen.target || chosen.distance_m) {
        return {};
    }
    std::map<std::pair<double, double>, Box3> cells;
    for (const glm::dvec3 point : of_buildings(scene)) {
        cells[{std::floor(point.x / cell_m), std::floor(point.y / cell_m)}].add(point);
    }
    if (static_cast<double>(cells.size()) * cell_m * cell_m > least_built_share * size.x * size.y) {
        return {};
    }
    Box3 best;
    double most_m3 = 0;
    for (const auto& [place, own] : cells) {
        Box3 group;
        double volume_m3 = 0;
        for (const auto& [other_place, other] : cells) {
            if (glm::distance(own.centre(), other.centre()) < group_m) {
                group.add(other);
                volume_m3 += other.size().x * other.size().y * other.size().z + 1;
            }
        }
        best = volume_m3 > most_m3 ? group : best;
        most_m3 = std::max(most_m3, volume_m3);
    }
    return best;
}

}  // namespace sunfield
