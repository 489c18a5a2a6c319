#pragma once

#include "render/frame.h"

namespace sunfield {

/// A study's values, for result_overlay.glsl.
class ResultTextures {
public:
    explicit ResultTextures(const ResultOverlay& overlay);

    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Texture table_;  ///< The plan's cells, then a hash table of the walls' cells, in rows of one width.
    glm::ivec2 wall_slots_{0};  ///< The first, and how many.
};

}  // namespace sunfield
