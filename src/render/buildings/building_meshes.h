#pragma once

#include <functional>
#include <map>

#include "render/buildings/lod.h"
#include "render/buildings/small_triangle_cull.h"
#include "render/frame.h"
#include "render/gl/driver.h"
#include "render/gl/objects.h"

namespace sunfield {

/// The scene's tiles. Each goes to the driver when it is first drawn, in the detail that it then needs.
class BuildingMeshes {
public:
    enum class Faces {
        front,    ///< Those that face the viewer, and both sides of shells.
        outward,  ///< Only one side of shells too.
        all,
    };

    struct Job {
        glm::dmat4 clip_from_world;
        glm::ivec2 size;  ///< Of the viewport.
        Faces faces = Faces::front;
        Box2 needed{{-1, -1},
                    {1, 1}};  ///< The part of the viewport that will be read, as x and y of clip space.
        std::function<bool(const TileLod&)> wants{};  ///< Without it, every tile is drawn.
        std::optional<float> error_m{};               ///< In place of the picture's own.
    };

    explicit BuildingMeshes(const Scene& scene) : meshes_(scene.tiles.size()) {}

    /// Chooses the detail for a picture.
    void prepare(const Frame& frame);

    [[nodiscard]] const std::vector<TileLod>& details() const { return details_; }

    /// The place that they were chosen for.
    [[nodiscard]] glm::dvec3 eye() const { return eye_; }

    /// It changes whenever the shape of any tile does.
    [[nodiscard]] std::size_t edition() const { return edition_; }

    /// Draws the tiles that the projection can show, nearest first. Sets the uniforms of tile.glsl.
    void draw(const Frame& frame, gl::Program& program, const Job& job) const;

private:
    struct Mesh {
        Mesh(const Tile& tile, bool is_sifted, DrawCounts& counts);

        gl::VertexArray layout;
        gl::Buffer vertices;
        gl::Buffer indices;
        std::optional<SmallTriangleCuller>
            triangle_culler;  ///< If there is one, the indices are filled anew for each call.
        std::size_t exposed_indices;
        std::size_t all_indices;
        GLenum index_type = GL_UNSIGNED_INT;
    };

    [[nodiscard]] const Mesh& mesh_of(const Frame& frame, std::size_t tile, float error_m) const;

    bool is_software_ = gl::is_software(gl::driver_name());
    bool sifts_ = false;
    std::vector<TileLod> details_;
    glm::dvec3 eye_{0};
    std::size_t edition_ = 0;
    mutable std::vector<std::map<float, Mesh>> meshes_;  ///< For each tile, by error.
    mutable std::vector<std::uint32_t> kept_;
};

}  // namespace sunfield
