#pragma once

#include "material/cloud_shapes.h"
#include "render/sky_textures.h"

namespace sunfield {

/// Ray-marches the clouds once for the picture, and once over the sky dome for glass and water to reflect.
class Clouds {
public:
    void draw(const Frame& frame, const SkyTextures& sky);

    [[nodiscard]] bool exist() const { return exist_; }

    /// Sets the uniforms of clouds.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    void shape_and_light(const Frame& frame);
    void march(const Frame& frame, const SkyTextures& sky, bool all_around, gl::Target& target) const;

    bool exist_ = false;
    std::pair<double, int> coverage_and_seed_{0, 0};
    glm::dvec3 lit_from_{0};
    std::vector<CloudCell> cells_;
    gl::Texture volume_;
    gl::Texture billows_;
    gl::Texture shadow_;
    gl::Target seen_;
    gl::Target dome_;
};

}  // namespace sunfield
