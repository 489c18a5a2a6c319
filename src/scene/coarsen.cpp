// Simplifies buildings by vertex clustering, after Rossignac and Borrel (1993), but in plan and one building
// at a time.
#include "scene/coarsen.h"

#include <algorithm>
#include <span>

namespace sunfield {
namespace {

/// This limit keeps the work linear for a building with very many corners.
constexpr std::size_t most_clusters = 128;

/// Returns, for each vertex, the plan area of the upward triangles whose last vertex it is.
std::vector<float> roof_areas(const Tile& tile) {
    std::vector<float> areas(tile.vertices.size());
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const glm::vec2 a = tile.vertices[tile.indices[i]].position;
        const glm::vec2 b = glm::vec2(tile.vertices[tile.indices[i + 1]].position) - a;
        const glm::vec2 c = glm::vec2(tile.vertices[tile.indices[i + 2]].position) - a;
        areas[tile.indices[i + 2]] += std::max(b.x * c.y - b.y * c.x, 0.F) / 2;
    }
    return areas;
}

/// Snaps each vertex of a building to the first cluster in reach, so vertices that coincided still do.
void gather(std::span<BuildingVertex> building, float area_m2, float error_m,
            std::vector<glm::vec2>& clusters) {
    glm::vec2 low = building.front().position;
    glm::vec2 high = low;
    for (const BuildingVertex& vertex : building) {
        low = glm::min(low, glm::vec2(vertex.position));
        high = glm::max(high, glm::vec2(vertex.position));
    }
    // The area divided by the diagonal is less than the building's width, however the building is turned.
    const float reach_m = std::min(error_m, 0.9F * area_m2 / std::max(glm::distance(low, high), 1e-3F));
    clusters.clear();
    for (BuildingVertex& vertex : building) {
        const glm::vec2 place = vertex.position;
        const auto near = std::ranges::find_if(clusters, [&](glm::vec2 cluster) {
            return glm::dot(cluster - place, cluster - place) <= reach_m * reach_m;
        });
        if (near != clusters.end()) {
            vertex.position = {*near, vertex.position.z};
        } else if (clusters.size() < most_clusters) {
            clusters.push_back(place);
        }
    }
}

/// Returns, for each vertex, the last in the run of vertices that now share its position. The run steps by
/// two, because a ring's bottom and top vertices alternate.
std::vector<std::uint32_t> last_fellows(const std::vector<BuildingVertex>& vertices) {
    std::vector<std::uint32_t> fellows(vertices.size());
    for (std::size_t i = vertices.size(); i-- > 0;) {
        const bool is_joined = i + 2 < vertices.size() && vertices[i].position == vertices[i + 2].position &&
                               vertices[i].index_tint == vertices[i + 2].index_tint;
        fellows[i] = is_joined ? fellows[i + 2] : static_cast<std::uint32_t>(i);
    }
    return fellows;
}

}  // namespace

Tile coarsened(const Tile& tile, float error_m) {
    const std::vector<float> areas = roof_areas(tile);
    std::vector<BuildingVertex> moved = tile.vertices;
    std::vector<glm::vec2> clusters;
    for (std::size_t first = 0, end = 0; first < moved.size(); first = end) {
        float area_m2 = 0;
        for (; end < moved.size() && moved[end].index_tint == moved[first].index_tint; ++end) {
            area_m2 += areas[end];
        }
        gather(std::span(moved).subspan(first, end - first), area_m2, error_m, clusters);
    }
    Tile coarse{tile.origin, tile.bounds, {}, {}, 0, tile.is_shells, tile.is_proposed};
    const std::vector<std::uint32_t> fellows = last_fellows(moved);
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> renumbered(moved.size(), unused);
    coarse.vertices.reserve(moved.size());
    coarse.indices.reserve(tile.indices.size());
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        const auto place = [&](std::size_t corner) { return moved[tile.indices[i + corner]].position; };
        if (place(0) == place(1) || place(1) == place(2) || place(2) == place(0)) {
            continue;
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            // Only the last corner gives a triangle its normal.
            const std::uint32_t own = tile.indices[i + corner];
            const BuildingVertex& fellow = moved[fellows[own]];
            const bool is_alike =
                fellow.normal_rise == moved[own].normal_rise && fellow.face == moved[own].face;
            const std::uint32_t old = corner < 2 || is_alike ? fellows[own] : own;
            if (renumbered[old] == unused) {
                renumbered[old] = static_cast<std::uint32_t>(coarse.vertices.size());
                coarse.vertices.push_back(moved[old]);
            }
            coarse.indices.push_back(renumbered[old]);
        }
        coarse.exposed_indices += i < tile.exposed_indices ? 3 : 0;
    }
    return coarse;
}

}  // namespace sunfield
