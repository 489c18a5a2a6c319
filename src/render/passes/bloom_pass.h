#pragma once

#include <array>

#include "render/frame.h"

namespace sunfield {

/// Spreads the bright parts of a picture into a halo, by downsampling it repeatedly and summing the levels.
class BloomPass {
public:
    /// Draws the bloom from `light`, which is the lit prepass of the whole picture.
    void draw(const Frame& frame, const gl::Texture& light, double strength);

    [[nodiscard]] const gl::Texture& result() const { return levels_.front().texture(); }

private:
    std::array<gl::Target, 9> levels_;
};

}  // namespace sunfield
