#pragma once

#include "render/frame.h"

namespace sunfield {

/// The GPU mesh of either the scene's raised ribbons, or those that are paint on the ground.
class RibbonMeshes {
public:
    RibbonMeshes(const Scene& scene, bool raised) { load(scene, raised); }

    void load(const Scene& scene, bool raised);

    [[nodiscard]] bool exist() const { return triangles_ > 0; }

    /// Draws the ribbons with the program in use, whose vertex shader includes tile.glsl.
    void draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world) const;

private:
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    glm::dvec3 origin_{0};
    std::size_t triangles_ = 0;
};

}  // namespace sunfield
