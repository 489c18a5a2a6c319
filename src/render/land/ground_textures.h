#pragma once

#include <optional>

#include "material/ground_layers.h"
#include "render/frame.h"

namespace sunfield {

/// The built-in or user-supplied textures of the ground, as texture arrays with one slice for each layer.
class GroundTextures {
public:
    explicit GroundTextures(const SiteImages& images) : images_(images) {}

    /// Rebuilds the textures if the layers or their patterns have changed.
    void update(const std::vector<GroundLayer>& layers, bool as_checkers);

    /// Returns a layer's mean colour, with its mean roughness in alpha, as they look from far away.
    [[nodiscard]] glm::vec4 mean_of(const GroundLayer& layer) const;

    /// Sets the textures of layer_detail.glsl, and the gains that scale each to a mean of 1.
    void bind(gl::Program& program) const;

    [[nodiscard]] int side() const { return colors_.size().x; }
    [[nodiscard]] bool has_bumps() const { return has_bumps_; }

private:
    const SiteImages& images_;
    std::vector<std::pair<std::size_t, Pattern>> made_;
    std::vector<glm::vec4> gains_;
    mutable std::map<std::size_t, glm::vec4> image_means_;
    gl::Texture colors_;  ///< The colours, with roughness in alpha.
    gl::Texture normals_;
    bool has_bumps_ = false;
};

}  // namespace sunfield
