#include "scene/picking.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

bool may_meet(const Box3& box, glm::dvec3 from, glm::dvec3 direction, double reach_m) {
    const glm::dvec3 per_m =
        1.0 / glm::mix(direction, glm::dvec3(1e-12), glm::equal(direction, glm::dvec3(0)));
    const glm::dvec3 low = glm::min((box.min - from) * per_m, (box.max - from) * per_m);
    const glm::dvec3 high = glm::max((box.min - from) * per_m, (box.max - from) * per_m);
    return std::max({low.x, low.y, low.z, 0.0}) <= std::min({high.x, high.y, high.z, reach_m});
}

/// Intersects a ray with both sides of a tile's triangles, by the Moeller-Trumbore test. A hit shortens
/// `reach_m`.
void meet_tile(const Tile& tile, glm::dvec3 from, glm::dvec3 direction, double& reach_m,
               std::optional<Hit>& hit) {
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const glm::dvec3 corner = tile.position(i);
        const glm::dvec3 first = tile.position(i + 1) - corner;
        const glm::dvec3 second = tile.position(i + 2) - corner;
        const glm::dvec3 across = glm::cross(direction, second);
        const double determinant = glm::dot(first, across);
        const double u = glm::dot(from - corner, across) / determinant;
        if (!(u >= 0 && u <= 1)) {
            continue;
        }
        const glm::dvec3 aside = glm::cross(from - corner, first);
        const double v = glm::dot(direction, aside) / determinant;
        const double range_m = glm::dot(second, aside) / determinant;
        if (v >= 0 && u + v <= 1 && range_m > 0 && range_m < reach_m) {
            reach_m = range_m;
            hit = {from + direction * range_m, tile.vertices[tile.indices[i]].index_tint & 0xFFFFFFU,
                   glm::normalize(glm::cross(first, second)) * glm::sign(determinant)};
        }
    }
}

std::optional<double> ground_range(const Landscape& land, glm::dvec3 from, glm::dvec3 direction) {
    if (!land.terrain.has_relief) {
        return direction.z < 0 && from.z > 0 ? std::optional(from.z / -direction.z) : std::nullopt;
    }
    const std::optional<glm::dvec2> place = land.hit(from, direction);
    if (!place) {
        return std::nullopt;
    }
    double below_m = 1.02 * glm::distance(from, glm::dvec3(*place, land.terrain.z(*place)));
    double above_m = 0.9 * below_m;
    for (int round = 0; round < 20; ++round) {
        const glm::dvec3 middle = from + direction * ((above_m + below_m) / 2);
        (middle.z > land.terrain.z(middle) ? above_m : below_m) = (above_m + below_m) / 2;
    }
    return above_m;
}

}  // namespace

std::optional<Hit> pick(const Scene& scene, glm::dvec3 from, glm::dvec3 direction, double reach_m) {
    direction = glm::normalize(direction);
    std::optional<Hit> hit;
    if (const std::optional<double> range_m = ground_range(scene.land, from, direction);
        range_m && *range_m < reach_m) {
        reach_m = *range_m;
        hit = {from + direction * reach_m, std::nullopt};
    }
    for (const Tile& tile : scene.tiles) {
        if (may_meet(tile.bounds.grown(0.01), from, direction, reach_m)) {
            meet_tile(tile, from, direction, reach_m, hit);
        }
    }
    return hit;
}

bool is_water(const Landscape& land, glm::dvec2 place) {
    if (!land.has_water) {
        return false;
    }
    if (land.has_cover() && land.cover.mapped.distance(place) == 0) {
        const Grid<CoverCell> around = paint_cover(land.cover, Box2{place, place}.grown(2.25), 0.5);
        return around[around.cell_at(place)][static_cast<std::size_t>(CoverKind::water)] > 128;
    }
    return land.terrain.is_water(place);
}

Box3 building_bounds(const Scene& scene, std::size_t building) {
    const std::uint32_t group_id = scene.buildings.at(building).group_id;
    Box3 box;
    for (const Tile& tile : scene.tiles) {
        for (const BuildingVertex& vertex : tile.vertices) {
            if (scene.buildings.at(vertex.index_tint & 0xFFFFFFU).group_id == group_id) {
                box.add(tile.origin + glm::dvec3(vertex.position));
            }
        }
    }
    return box;
}

}  // namespace sunfield
