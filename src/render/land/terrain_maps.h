#pragma once

#include "render/frame.h"
#include "render/gl/driver.h"
#include "render/land/nested_maps.h"

namespace sunfield {

/// The terrain's GPU textures: its heights, its relief, and the shade that it casts.
class TerrainMaps {
public:
    explicit TerrainMaps(const Landscape& land);

    /// Recomputes the terrain's shade, unless the sun has not moved.
    void cast_shade(glm::dvec3 to_sun);

    /// Sets the uniforms of terrain.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    GLenum shade_format_ = gl::has_full_floats() ? GL_R32F : GL_R16F;
    const Landscape& land_;
    std::vector<NestedMaps::Layout> layouts_;
    NestedMaps heights_;
    NestedMaps relief_;
    NestedMaps shade_;
    std::vector<Grid<float>> shade_depths_;
    glm::dvec3 shaded_from_{0};
};

}  // namespace sunfield
