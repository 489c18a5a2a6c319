#include "mesh/extrude.h"

#include <ranges>

#include "mesh/triangulate.h"
#include "mesh/walls.h"

namespace sunfield {

void extrude(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors) {
    const auto next_index = [&] { return static_cast<std::uint32_t>(tile.vertices.size()); };
    const auto add_vertex = [&](glm::dvec2 point, double z, glm::dvec3 normal, FaceCode face = FaceCode(0)) {
        const glm::dvec3 position(point, prism.foot_z + z);
        tile.bounds.add(position);
        tile.vertices.push_back({position - tile.origin, pack_normal_rise(normal, z / prism.whole_top_m),
                                 prism.index_tint, face});
    };

    const std::uint32_t first = next_index();
    thread_local std::vector<WallPlace> walls;
    for (const Ring& ring : *prism.plan) {
        const std::uint32_t start = next_index();
        find_walls(ring, walls);
        for (std::uint32_t i = 0; i < ring.size(); ++i) {
            const std::uint32_t next = i + 1 == ring.size() ? 0 : i + 1;
            const glm::dvec2 along = ring[next] - ring[i];
            add_vertex(ring[i], prism.base_m, {along.y, -along.x, 0},
                       wall_code({walls[i].length_m, prism.top_m - prism.base_m}, {walls[i].start_m, 0},
                                 prism.role((start - first) / 2 + i)));
            add_vertex(ring[i], prism.top_m, {0, 0, 1});
            const std::uint32_t foot = start + 2 * i;
            const std::uint32_t next_foot = start + 2 * next;
            tile.indices.insert(tile.indices.end(),
                                {next_foot, next_foot + 1, foot, next_foot + 1, foot + 1, foot});
        }
    }

    const std::vector<std::uint32_t> cap = triangulate(*prism.plan);
    for (const std::uint32_t point : cap) {
        tile.indices.push_back(first + 2 * point + 1);
    }

    if (prism.base_m == 0) {
        for (const std::uint32_t point : std::views::reverse(cap)) {
            floors.push_back(first + 2 * point);
        }
        return;
    }
    const std::uint32_t underside = next_index();
    for (const Ring& ring : *prism.plan) {
        for (const glm::dvec2 point : ring) {
            add_vertex(point, prism.base_m, {0, 0, -1});
        }
    }
    for (const std::uint32_t point : std::views::reverse(cap)) {
        tile.indices.push_back(underside + point);
    }
}

}  // namespace sunfield
