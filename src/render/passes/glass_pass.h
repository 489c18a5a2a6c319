#pragma once

#include <array>

#include "render/passes/gbuffer_pass.h"
#include "render/sky_textures.h"

namespace sunfield {

/// Finds what each wall reflects. It uses screen-space reflections in a prepass of the whole picture, and
/// falls back on a reflection probe: the site as seen from its middle, projected onto its bounding box.
class GlassPass {
public:
    /// Discards the probe. Call this when the buildings change.
    void forget() { probed_with_ = {}; }

    /// Draws the reflections. `frame`, `surfaces` and `light` must be those of the prepass.
    void draw(const Frame& frame, const GpuScene& gpu_scene, const SkyTextures& sky,
              const GBufferPass& surfaces, const gl::Texture& light);

    [[nodiscard]] const gl::Texture& result() const { return mirrored_.texture(); }

private:
    /// Draws the probe. It holds surfaces rather than light, so it stays valid while the sun moves.
    void draw_probe(Frame frame, const GpuScene& gpu_scene);

    std::vector<double> probed_with_;
    gl::Target probe_;
    gl::Texture probe_depth_;
    gl::Target mirrored_;
};

}  // namespace sunfield
