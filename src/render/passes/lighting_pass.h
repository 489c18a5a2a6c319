#pragma once

#include "render/gl/driver.h"
#include "render/passes/ambient_occlusion_pass.h"
#include "render/passes/cloud_pass.h"

namespace sunfield {

/// The planar reflection of the site in one level of water. It covers a part of the tile, upside down.
struct MirrorImage {
    const gl::Texture* light;
    double water_z;
    glm::ivec2 corner;  ///< The lower left corner of that part, in the pixels of the tile.
    glm::ivec2 size;
};

/// The deferred lighting pass, which shades every pixel of the G-buffer and paints the sky.
class LightingPass {
public:
    enum class Output {
        display,        ///< Tone-mapped at once, which saves a pass when there is one sample.
        average,        ///< Linear, and averaged with the picture's other samples.
        nearest_layer,  ///< Linear, and held as the first depth-peeled layer until `average_layers`.
        layer_behind,
    };

    /// The results of earlier passes. Any of the pointers may be null.
    struct Sources {
        const GpuScene& gpu_scene;
        const SkyTextures& sky;
        const Clouds& clouds;
        const GBufferPass& surfaces;
        const DepthMaps& shadows;
        const OcclusionPass* occlusion = nullptr;
        const MirrorImage* reflection = nullptr;
        const gl::Texture* glass = nullptr;
        const gl::Texture* bounce = nullptr;
        const gl::Texture* bloom = nullptr;
    };

    void draw(const Frame& frame, const Sources& sources, Output output);

    /// Finishes a sample that was drawn in layers, by averaging it with the picture's other samples.
    void average_layers(const Frame& frame);

    /// Returns the lit picture. Its alpha is premultiplied, except in a prepass.
    [[nodiscard]] const gl::Texture& result() const { return target_.texture(); }

private:
    GLenum light_format_ = gl::has_full_floats() ? GL_RGBA32F : GL_RGBA16F;
    gl::Target target_;
    gl::Target layers_;
};

}  // namespace sunfield
