#pragma once

#include "render/occlusion_pass.h"
#include "render/sky_textures.h"

namespace sunfield {

/// The site as one level of water mirrors it: upside down, over the same tile.
struct Reflection {
    const gl::Texture* light;
    double water_z;
};

/// Lights every pixel, and paints the sky.
class LightingPass {
public:
    enum class Output {
        display,  ///< Tone mapped at once, which saves a pass when there is one sample.
        average,  ///< Linear, and averaged with the picture's other samples.
    };

    /// What earlier passes found. The last two may be absent.
    struct Sources {
        const Ground& ground;
        const SkyTextures& sky;
        const SurfacePass& surfaces;
        const DepthMaps& shadows;
        const OcclusionPass* occlusion;
        const Reflection* reflection;
    };

    void draw(const Frame& frame, const Sources& sources, Output output);

    [[nodiscard]] const gl::Texture& result() const { return target_.texture(); }

private:
    gl::Target target_;
};

}  // namespace sunfield
