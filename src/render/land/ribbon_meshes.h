#pragma once

#include "render/buildings/small_triangle_cull.h"
#include "render/frame.h"
#include "render/needed_part.h"

namespace sunfield {

/// The GPU mesh of either the scene's raised ribbons, or those that are paint on the ground.
class RibbonMeshes {
public:
    RibbonMeshes(const Scene& scene, bool raised) { load(scene, raised); }

    void load(const Scene& scene, bool raised);

    [[nodiscard]] bool exist() const { return triangles_ > 0; }

    /// Draws the ribbons with the program in use, whose vertex shader includes tile.glsl. `size` is the
    /// viewport's, and `needed` the part of it that will be read.
    void draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world, glm::ivec2 size,
              const Box2& needed = whole_target()) const;

private:
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    gl::Buffer kept_indices_;
    glm::dvec3 origin_{0};
    std::size_t triangles_ = 0;
    Box3 bounds_;
    /// A software rasteriser has a culler, with which `kept_indices_` is filled for each draw call.
    std::optional<SmallTriangleCuller> triangle_culler_;
};

}  // namespace sunfield
