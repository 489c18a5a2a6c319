#pragma once

#include <span>
#include <string>

#include "core/grid.h"
#include "render/gl/program.h"

namespace sunfield {

/// Up to four grids, finest first, as the layers of one texture: see nested.glsl.
class NestedMaps {
public:
    struct Layout {
        Box2 box;
        glm::ivec2 size;
    };

    template <class Value>
    static Layout layout_of(const Grid<Value>& grid) {
        return {grid.box(), grid.size};
    }

    void allocate(GLenum format, const std::vector<Layout>& layouts, GLint filter = GL_LINEAR);
    void upload(std::size_t level, GLenum channels, GLenum type, const void* values);

    [[nodiscard]] const gl::Texture& texture() const { return texture_; }

    /// Sets the uniform struct `name`, for positions measured from `anchor`.
    void bind_nest(gl::Program& program, const std::string& name, glm::dvec2 anchor) const;

private:
    std::vector<Layout> layouts_;
    gl::Texture texture_;
};

}  // namespace sunfield
