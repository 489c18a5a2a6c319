#pragma once

#include <optional>

#include "material/ground_layers.h"
#include "render/frame.h"

namespace sunfield {

/// The textures of the ground's layers, built in or the user's, one layer of an array for each.
class GroundTextures {
public:
    explicit GroundTextures(const SiteImages& images) : images_(images) {}

    /// Makes whichever are not there yet.
    void update(const std::vector<GroundLayer>& layers, bool as_checkers);

    /// A layer's colour and roughness from afar.
    [[nodiscard]] glm::vec4 mean_of(const GroundLayer& layer) const;

    /// Sets the textures of layer_detail.glsl, and what scales them to a mean of 1.
    void bind(gl::Program& program) const;

    [[nodiscard]] int side() const { return colors_.size().x; }
    [[nodiscard]] bool has_bumps() const { return has_bumps_; }

private:
    const SiteImages& images_;
    std::vector<std::pair<std::size_t, Pattern>> made_;
    std::vector<glm::vec4> gains_;
    mutable std::map<std::size_t, glm::vec4> image_means_;
    gl::Texture colors_;  ///< With roughness in alpha.
    gl::Texture normals_;
    bool has_bumps_ = false;
};

}  // namespace sunfield
