#pragma once

#include "render/frame.h"

namespace sunfield {

/// A study's values as a texture, for result_overlay.glsl.
class ResultTextures {
public:
    explicit ResultTextures(const ResultOverlay& overlay);

    void bind(const Frame& frame, gl::Program& program) const;

private:
    /// The plan grid's cells, followed by a hash table of the walls' cells, in rows of a fixed width.
    gl::Texture table_;
    glm::ivec2 wall_slots_{0};  ///< The hash table's first texel and its number of slots.
};

}  // namespace sunfield
