#pragma once

#include <array>

#include "render/land/ground.h"

namespace sunfield {

/// Draws blades wherever the grass layer shows and they are tall enough to see. The ground is divided into
/// tiles that all share one index buffer, and a more distant tile draws a shorter part of it.
class GrassBlades {
public:
    void draw(const Frame& frame, const Ground& ground, const glm::dmat4& clip_from_world);

private:
    struct Shape {
        gl::VertexArray layout;
        gl::Buffer indices;
        bool filled = false;
    };
    void bind_shape(int segments);

    std::array<Shape, 3> shapes_;  ///< The meshes for blades of one, two and three segments.
    gl::Buffer instances_;
};

}  // namespace sunfield
