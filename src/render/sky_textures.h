#pragma once

#include "render/frame.h"

namespace sunfield {

/// The sky in the driver's memory: the atmosphere's table, or the user's panorama.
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
