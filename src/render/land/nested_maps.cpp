#include "render/land/nested_maps.h"

#include <algorithm>

namespace sunfield {

void NestedMaps::allocate(GLenum format, const std::vector<Layout>& layouts, GLint filter) {
    layouts_ = layouts;
    glm::ivec2 size(1);
    for (const Layout& layout : layouts) {
        size = glm::max(size, layout.size);
    }
    texture_.allocate(format, size, filter, static_cast<int>(layouts.size()));
}

void NestedMaps::upload(std::size_t level, GLenum channels, GLenum type, const void* values) {
    texture_.upload_layer(static_cast<int>(level), layouts_.at(level).size, channels, type, values);
}

void NestedMaps::bind_nest(gl::Program& program, const std::string& name, glm::dvec2 anchor) const {
    glm::mat4 boxes(0);
    glm::vec4 cells_m(0);
    for (int i = 0; i < 4; ++i) {
        const Layout& layout = layouts_.at(std::min<std::size_t>(i, layouts_.size() - 1));
        const double cell_m = layout.box.size().x / layout.size.x;
        const Box2 centres = layout.box.grown(-0.501 * cell_m);
        const glm::vec4 sides(centres.min - anchor, centres.max - anchor);
        for (int side = 0; side < 4; ++side) {
            boxes[side][i] = sides[side];
        }
        cells_m[i] = static_cast<float>(cell_m);
    }
    program.set((name + "_boxes").c_str(), boxes);
    program.set((name + "_cells").c_str(), cells_m);
    program.set((name + "_texel").c_str(), 1.F / glm::vec2(texture_.size()));
}

}  // namespace sunfield
