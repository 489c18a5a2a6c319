#pragma once

#include <vector>

#include "render/frame.h"

namespace sunfield {

/// The scene's tiles, in the driver's memory.
class BuildingMeshes {
public:
    enum class Faces {
        front,    ///< Those that face the viewer, and both sides of shells.
        outward,  ///< Only one side of shells too.
        all,
    };

    explicit BuildingMeshes(const Scene& scene);

    /// Draws the tiles that the projection can show, nearest first.
    /// Sets the uniforms of tile.glsl.
    void draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world,
              Faces faces = Faces::front) const;

private:
    struct Mesh {
        gl::VertexArray layout;
        gl::Buffer vertices;
        gl::Buffer indices;
    };
    std::vector<Mesh> meshes_;
};

}  // namespace sunfield
