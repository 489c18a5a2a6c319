#pragma once

#include <span>

#include "render/gl/objects.h"
#include "site/images.h"

namespace sunfield {

/// The textures of all the 3D models in one, so that a tile stays one draw call. Each has a square whose side
/// is a power of two and whose corner is a multiple of its side, so no mipmap mixes two of them.
class TextureAtlas {
public:
    explicit TextureAtlas(std::span<const ModelTexture> textures);

    /// Returns the corner (xy) and the side (z) of the square for `VertexPaint::texture`, in texels. The side
    /// is 0 for no texture.
    [[nodiscard]] glm::vec3 square_of(std::size_t texture) const {
        return texture == 0 || texture > squares_.size() ? glm::vec3(0) : squares_[texture - 1];
    }

    [[nodiscard]] const gl::Texture& texture() const { return texture_; }
    [[nodiscard]] bool has_holes() const { return has_holes_; }

private:
    std::vector<glm::vec3> squares_;
    gl::Texture texture_;
    bool has_holes_ = false;
};

}  // namespace sunfield
