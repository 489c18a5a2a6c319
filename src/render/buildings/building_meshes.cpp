#include "render/buildings/building_meshes.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "scene/coarsen.h"

namespace sunfield {

namespace {

/// A software rasteriser keeps some 300 bytes for each triangle until it draws them, which it otherwise does
/// only at the end of a pass. Returns how many of the `queued` triangles are still waiting.
std::size_t flush_if_full(std::size_t queued, bool is_software, DrawCounts& counts) {
    constexpr std::size_t triangles_per_flush = 20'000;
    if (!is_software) {
        return 0;
    }
    counts.most_queued_triangles = std::max(counts.most_queued_triangles, queued);
    if (queued <= triangles_per_flush) {
        return queued;
    }
    glFlush();
    return 0;
}

/// Fills the index buffer. Each triangle's last vertex describes its face, so it is turned to the front for a
/// driver that reads the first.
template <class Index>
void fill_indices(const gl::Buffer& buffer, const std::vector<std::uint32_t>& triangles,
                  bool provokes_first) {
    std::vector<Index> indices(triangles.begin(), triangles.end());
    for (auto triangle = indices.begin(); provokes_first && triangle != indices.end(); triangle += 3) {
        std::rotate(triangle, triangle + 2, triangle + 3);
    }
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, buffer, indices);
}

/// Draws the backs of the bound triangles, a little further away than they are.
void draw_backs(const Frame& frame, std::size_t triangles, GLenum index_type) {
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 64);
    frame.draw_triangles(triangles, index_type);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
}

/// Returns a copy of a tile of models in which the glass comes last, so that a pass can stop before it.
Tile with_glass_last(const Tile& tile) {
    Tile sorted = tile;
    sorted.indices.clear();
    for (const bool is_glass : {false, true}) {
        for (std::size_t i = 0; i < tile.indices.size(); ++i) {
            if (tile.paint(i).is_glass() == is_glass) {
                sorted.indices.push_back(tile.indices[i]);
            }
        }
    }
    return sorted;
}

/// Overwrites the exposed triangles in a copy of a tile's indices with the same, but with the walls last.
/// Returns the number of indices before the walls.
std::size_t put_roofs_first(const Tile& tile, std::vector<std::uint32_t>& sorted) {
    std::size_t count = 0;
    std::size_t roofs = 0;
    for (const bool is_wall : {false, true}) {
        roofs = count;
        for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
            if ((tile.vertices[tile.indices[i + 2]].face[1] != 0) == is_wall) {
                std::copy_n(&tile.indices[i], 3, &sorted[std::exchange(count, count + 3)]);
            }
        }
    }
    return roofs;
}

}  // namespace

BuildingMeshes::BuildingMeshes(const Scene& scene) : meshes_(scene.tiles.size()) {
    if (std::ranges::any_of(scene.tiles, [](const Tile& tile) { return !tile.paints.empty(); })) {
        atlas_.emplace(scene.land.images.models);
    }
}

void BuildingMeshes::Mesh::add_paints(const Tile& tile, const TextureAtlas& atlas) {
    struct Attributes {
        glm::vec2 uv;
        glm::vec4 square_opacity;
    };
    std::vector<Attributes> all;
    all.reserve(tile.paints.size());
    for (const VertexPaint& paint : tile.paints) {
        all.push_back({paint.uv, {atlas.square_of(paint.texture), static_cast<float>(paint.opacity) / 255}});
    }
    gl::fill(GL_ARRAY_BUFFER, paints.emplace(), all);
    gl::float_attribute(3, 2, GL_FLOAT, sizeof(Attributes), 0);
    gl::float_attribute(4, 4, GL_FLOAT, sizeof(Attributes), offsetof(Attributes, square_opacity));
    glass_indices =
        std::ranges::count_if(tile.indices, [&](std::uint32_t i) { return tile.paints[i].is_glass(); });
}

BuildingMeshes::Mesh::Mesh(const Tile& tile, bool is_sifted, bool provokes_first, DrawCounts& counts)
    : exposed_indices(tile.exposed_indices), all_indices(tile.indices.size()) {
    glBindVertexArray(layout.name());
    gl::fill(GL_ARRAY_BUFFER, vertices, tile.vertices);
    counts.mesh_bytes += tile.vertices.size() * sizeof(BuildingVertex);
    if (is_sifted) {
        std::vector<std::uint32_t> sorted = tile.indices;
        roof_indices = tile.is_shells ? 0 : put_roofs_first(tile, sorted);
        triangle_culler.emplace(tile.vertices, std::move(sorted));
    } else if (tile.vertices.size() <= 0xFFFF) {  // WebGL reserves index 0xFFFF for primitive restart.
        index_type = GL_UNSIGNED_SHORT;
        fill_indices<std::uint16_t>(indices, tile.indices, provokes_first);
    } else {
        fill_indices<std::uint32_t>(indices, tile.indices, provokes_first);
    }
    gl::float_attribute(0, 3, GL_FLOAT, sizeof(BuildingVertex), 0);
    gl::integer_attribute(1, 2, GL_UNSIGNED_INT, sizeof(BuildingVertex),
                          offsetof(BuildingVertex, normal_rise));
    gl::integer_attribute(2, 4, GL_UNSIGNED_SHORT, sizeof(BuildingVertex), offsetof(BuildingVertex, face));
}

void BuildingMeshes::prepare(const Frame& frame) {
    std::vector<TileLod> wanted = choose_details(frame.scene, frame.view.whole(), frame.settings);
    edition_ += std::ranges::equal(wanted, details_, {}, &TileLod::error_m, &TileLod::error_m) ? 0 : 1;
    details_ = std::move(wanted);
    eye_ = frame.view.camera.eye;
    if (const bool culls = frame.settings.render.cull.value_or(is_software_);
        std::exchange(culls_, culls) != culls) {
        meshes_ = decltype(meshes_)(meshes_.size());
    }
}

const BuildingMeshes::Mesh& BuildingMeshes::mesh_of(const Frame& frame, std::size_t tile,
                                                    float error_m) const {
    std::map<float, Mesh>& made = meshes_[tile];
    const Tile& full = frame.scene.tiles[tile];
    if (!full.paints.empty()) {  // Such a tile has only one level of detail.
        if (made.empty()) {
            const Tile sorted = with_glass_last(full);
            made.try_emplace(0, sorted, culls_, provokes_first_, frame.counts)
                .first->second.add_paints(sorted, atlas_.value());
        }
        return made.begin()->second;
    }
    if (const auto found = made.find(error_m); found != made.end()) {
        return found->second;
    }
    // Up to three LODs are cached, because a viewer alternates between drafts and finished pictures.
    if (made.size() == 3) {
        made.erase(error_m > made.begin()->first ? made.begin() : std::prev(made.end()));
    }
    return (error_m > 0
                ? made.try_emplace(error_m, coarsened(full, error_m), culls_, provokes_first_, frame.counts)
                : made.try_emplace(error_m, full, culls_, provokes_first_, frame.counts))
        .first->second;
}

std::vector<std::pair<double, std::size_t>> BuildingMeshes::tiles_shown(const std::vector<Tile>& tiles,
                                                                        const Job& job) const {
    const Frustum frustum = frustum_within(job.clip_from_world, job.needed);
    std::vector<std::pair<double, std::size_t>> shown;
    for (std::size_t i = 0; i < tiles.size() && !job.needed.empty(); ++i) {
        if (!tiles[i].indices.empty() && (!job.wants || job.wants(details_[i])) &&
            frustum.may_show(tiles[i].bounds)) {
            shown.emplace_back(
                glm::dot(glm::row(job.clip_from_world, 2), glm::dvec4(tiles[i].bounds.centre(), 1)), i);
        }
    }
    std::ranges::sort(shown);
    return shown;
}

void BuildingMeshes::draw(const Frame& frame, gl::Program& program, const Job& job) const {
    const std::vector<Tile>& tiles = frame.scene.tiles;
    glEnable(GL_DEPTH_TEST);
    std::size_t queued = 0;
    for (const auto& [depth, i] : tiles_shown(tiles, job)) {
        const bool culls = job.faces == Faces::outward || (job.faces == Faces::front && !tiles[i].is_shells);
        const Mesh& mesh = mesh_of(frame, i, job.error_m.value_or(details_[i].error_m));
        std::size_t count = job.faces == Faces::all ? mesh.all_indices : mesh.exposed_indices;
        count -= job.with_glass ? 0 : mesh.glass_indices;
        glBindVertexArray(mesh.layout.name());
        if (mesh.triangle_culler) {
            mesh.triangle_culler->cull(
                {glm::translate(job.clip_from_world, tiles[i].origin), job.size, job.needed, culls},
                job.part == Part::walls ? mesh.roof_indices : 0,
                job.part == Part::roofs ? mesh.roof_indices : count, kept_);
            fill_indices<std::uint32_t>(mesh.indices, kept_, provokes_first_);
            count = kept_.size();
        }
        if (count > 0) {
            const bool is_by_side = !culls && mesh.paints && job.prefers_fronts;
            (culls || is_by_side ? glEnable : glDisable)(GL_CULL_FACE);
            frame.bind_projection(program, job.clip_from_world, tiles[i].origin);
            frame.draw_triangles(count / 3, mesh.index_type);
            if (is_by_side) {
                draw_backs(frame, count / 3, mesh.index_type);
            }
        }
        queued = flush_if_full(queued + count / 3, is_software_, frame.counts);
    }
}

}  // namespace sunfield
