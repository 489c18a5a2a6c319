#include "render/building_meshes.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <bit>

namespace sunfield {
namespace {

template <class T>
void fill(GLenum kind, const gl::Buffer& buffer, std::span<const T> values) {
    glBindBuffer(kind, buffer.name());
    glBufferData(kind, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STATIC_DRAW);
}

}  // namespace

BuildingMeshes::BuildingMeshes(const Scene& scene) {
    meshes_.reserve(scene.tiles.size());
    for (const Tile& tile : scene.tiles) {
        const Mesh& mesh = meshes_.emplace_back();
        glBindVertexArray(mesh.layout.name());
        fill(GL_ARRAY_BUFFER, mesh.vertices, std::span(tile.vertices));
        fill(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, std::span(tile.indices));
        glEnableVertexAttribArray(0);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(BuildingVertex), nullptr);
        glEnableVertexAttribArray(1);
        glVertexAttribIPointer(1, 2, GL_UNSIGNED_INT, sizeof(BuildingVertex),
                               std::bit_cast<const void*>(offsetof(BuildingVertex, normal_rise)));
    }
    glBindVertexArray(0);
}

void BuildingMeshes::draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world,
                          Faces faces) const {
    const std::vector<Tile>& tiles = frame.scene.tiles;
    std::vector<std::pair<double, std::size_t>> shown;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (may_show(clip_from_world, tiles[i].bounds)) {
            shown.emplace_back(
                glm::dot(glm::row(clip_from_world, 2), glm::dvec4(tiles[i].bounds.centre(), 1)), i);
        }
    }
    std::ranges::sort(shown);

    glEnable(GL_DEPTH_TEST);
    (faces == Faces::front ? glEnable : glDisable)(GL_CULL_FACE);
    for (const auto& [depth, i] : shown) {
        program.set("u_clip_from_tile", glm::mat4(glm::translate(clip_from_world, tiles[i].origin)));
        program.set("u_depth_from_tile",
                    glm::vec4(frame.view.camera.axes()[2], frame.view.depth_of(tiles[i].origin)));
        glBindVertexArray(meshes_[i].layout.name());
        const std::size_t count = faces == Faces::front ? tiles[i].exposed_indices : tiles[i].indices.size();
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT, nullptr);
        frame.counts.triangles += count / 3;
        ++frame.counts.draw_calls;
    }
}

}  // namespace sunfield
