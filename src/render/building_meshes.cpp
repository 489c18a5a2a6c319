#include "render/building_meshes.h"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>

namespace sunfield {
namespace {

/// The highest 16-bit index is kept free, since WebGL takes it to end a strip.
bool has_short_indices(const Tile& tile) {
    return tile.vertices.size() <= 0xFFFF;
}

}  // namespace

BuildingMeshes::BuildingMeshes(const Scene& scene) {
    meshes_.reserve(scene.tiles.size());
    for (const Tile& tile : scene.tiles) {
        const Mesh& mesh = meshes_.emplace_back();
        glBindVertexArray(mesh.layout.name());
        gl::fill(GL_ARRAY_BUFFER, mesh.vertices, tile.vertices);
        if (has_short_indices(tile)) {
            gl::fill(GL_ELEMENT_ARRAY_BUFFER, mesh.indices,
                     std::vector<std::uint16_t>(tile.indices.begin(), tile.indices.end()));
        } else {
            gl::fill(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, tile.indices);
        }
        gl::float_attribute(0, 3, GL_FLOAT, sizeof(BuildingVertex), 0);
        gl::integer_attribute(1, 2, GL_UNSIGNED_INT, sizeof(BuildingVertex),
                              offsetof(BuildingVertex, normal_rise));
        gl::integer_attribute(2, 4, GL_UNSIGNED_SHORT, sizeof(BuildingVertex),
                              offsetof(BuildingVertex, face));
    }
    glBindVertexArray(0);
}

void BuildingMeshes::draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world,
                          Faces faces) const {
    const std::vector<Tile>& tiles = frame.scene.tiles;
    const Frustum frustum(clip_from_world);
    std::vector<std::pair<double, std::size_t>> shown;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (frustum.may_show(tiles[i].bounds)) {
            shown.emplace_back(
                glm::dot(glm::row(clip_from_world, 2), glm::dvec4(tiles[i].bounds.centre(), 1)), i);
        }
    }
    std::ranges::sort(shown);

    glEnable(GL_DEPTH_TEST);
    for (const auto& [depth, i] : shown) {
        const bool culls = faces == Faces::outward || (faces == Faces::front && !tiles[i].is_shells);
        (culls ? glEnable : glDisable)(GL_CULL_FACE);
        frame.bind_projection(program, clip_from_world, tiles[i].origin);
        glBindVertexArray(meshes_[i].layout.name());
        frame.draw_triangles((faces == Faces::all ? tiles[i].indices.size() : tiles[i].exposed_indices) / 3,
                             has_short_indices(tiles[i]) ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT);
    }
}

}  // namespace sunfield
