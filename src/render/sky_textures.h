#pragma once

#include "render/frame.h"

namespace sunfield {

/// The sky's GPU textures: the atmosphere's lookup table, and the user's panorama if there is one.
class SkyTextures {
public:
    void load(const Panorama& panorama);
    void update(const Daylight& daylight);

    /// Sets the uniforms of sky.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Texture table_;
    gl::Texture panorama_;
};

}  // namespace sunfield
