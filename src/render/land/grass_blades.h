#pragma once

#include <array>

#include "render/land/ground.h"

namespace sunfield {

/// Draws blades wherever the grass layer shows and they are tall enough to see. The world is cut into tiles
/// that all share one list of indices; a tile further away draws a shorter part of it.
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

    std::array<Shape, 3> shapes_;  ///< Of one, two and three segments.
    gl::Buffer instances_;
};

}  // namespace sunfield
