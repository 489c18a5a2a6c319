#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "render/buildings/lod.h"
#include "render/buildings/small_triangle_cull.h"
#include "render/buildings/texture_atlas.h"
#include "render/frame.h"
#include "render/gl/driver.h"
#include "render/gl/objects.h"
#include "render/needed_part.h"

namespace sunfield {

/// The GPU meshes of the scene's tiles. Each is uploaded when it is first drawn, at the LOD then needed.
class BuildingMeshes {
public:
    enum class Faces {
        front,    ///< The faces toward the viewer, and both sides of shells.
        outward,  ///< The faces toward the viewer only, even for shells.
        all,
    };

    enum class Part { all, roofs, walls };

    struct Job {
        glm::dmat4 clip_from_world;
        glm::ivec2 size;  ///< The viewport's size, in pixels.
        Faces faces = Faces::front;
        Box2 needed = whole_target();  ///< The part of the target that will be read.
        /// A filter on the tiles. If it is empty, all are drawn.
        std::function<bool(const TileLod&)> wants{};
        std::optional<float> error_m{};  ///< An LOD error that overrides those chosen by `prepare`.
        bool with_glass = true;          ///< Whether the glass of models is drawn.
        /// Whether the front of a textured model's face wins over the back of its twin. SketchUp gives each
        /// side of a wall a face and a material of its own.
        bool prefers_fronts = false;
        Part part = Part::all;  ///< All the faces of a model count as walls. See `can_split`.
    };

    explicit BuildingMeshes(const Scene& scene);

    /// Returns the textures of the models, or null if no tile has any paint.
    [[nodiscard]] const TextureAtlas* atlas() const { return atlas_ ? &*atlas_ : nullptr; }

    /// Drops the meshes of tiles whose shape has changed.
    void forget(std::span<const std::size_t> tiles) {
        std::ranges::for_each(tiles, [&](std::size_t tile) { meshes_[tile].clear(); });
    }

    /// Chooses each tile's LOD for a picture.
    void prepare(const Frame& frame);

    [[nodiscard]] const std::vector<TileLod>& details() const { return details_; }

    /// Returns whether roofs and walls can be drawn apart.
    [[nodiscard]] bool can_split() const { return culls_; }

    /// Returns the eye position that the LODs were chosen for.
    [[nodiscard]] glm::dvec3 eye() const { return eye_; }

    /// Returns a counter that changes whenever any tile's LOD changes its shape.
    [[nodiscard]] std::size_t edition() const { return edition_; }

    /// Draws the tiles that the projection can show, nearest first. Sets the uniforms of tile.glsl.
    void draw(const Frame& frame, gl::Program& program, const Job& job) const;

private:
    struct Mesh {
        Mesh(const Tile& tile, bool is_sifted, bool provokes_first, DrawCounts& counts);

        /// Adds the vertices' paints. The tile's glass must come last.
        void add_paints(const Tile& tile, const TextureAtlas& atlas);

        gl::VertexArray layout;
        gl::Buffer vertices;
        gl::Buffer indices;
        std::optional<gl::Buffer> paints;
        /// If there is a culler, `indices` is refilled for each draw call.
        std::optional<SmallTriangleCuller> triangle_culler;
        std::size_t exposed_indices;
        std::size_t all_indices;
        std::size_t glass_indices = 0;
        std::size_t roof_indices = 0;  ///< With a culler, the roofs come first.
        GLenum index_type = GL_UNSIGNED_INT;
    };

    /// Returns the depth and the index of each tile that a job draws, nearest first.
    [[nodiscard]] std::vector<std::pair<double, std::size_t>> tiles_shown(const std::vector<Tile>& tiles,
                                                                          const Job& job) const;
    [[nodiscard]] const Mesh& mesh_of(const Frame& frame, std::size_t tile, float error_m) const;

    bool is_software_ = gl::is_software(gl::driver_name());
    bool provokes_first_ = gl::has_first_provoking_vertex();
    bool culls_ = false;
    std::optional<TextureAtlas> atlas_;
    std::vector<TileLod> details_;
    glm::dvec3 eye_{0};
    std::size_t edition_ = 0;
    mutable std::vector<std::map<float, Mesh>> meshes_;  ///< For each tile, its cached meshes by LOD error.
    mutable std::vector<std::uint32_t> kept_;
};

}  // namespace sunfield
