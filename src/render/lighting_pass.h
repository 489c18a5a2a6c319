#pragma once

#include "render/occlusion_pass.h"

namespace sunfield {

/// Lights every pixel, and paints the sky.
class LightingPass {
public:
    enum class Output {
        display,  ///< Tone mapped at once, which saves a pass when there is one sample.
        average,  ///< Linear, and averaged with the picture's other samples.
    };

    void load(const Daylight& daylight);
    void draw(const Frame& frame, const SurfacePass& surfaces, const DepthMaps& shadows,
              const OcclusionPass& occlusion, Output output);

    [[nodiscard]] const gl::Texture& result() const { return target_.texture(); }

private:
    gl::Texture sky_;
    gl::Target target_;
};

}  // namespace sunfield
