#pragma once

#include <array>

#include "render/passes/gbuffer_pass.h"
#include "render/sky_textures.h"

namespace sunfield {

/// Finds the neighbours that each wall mirrors: in a sketch of the whole picture where that shows them, and
/// else in a probe, which is the site as seen from its middle, projected on its bounds.
class GlassPass {
public:
    /// Call when the buildings change.
    void forget() { probed_with_ = {}; }

    /// `frame`, `surfaces` and `light` are the sketch's.
    void draw(const Frame& frame, const GpuScene& gpu_scene, const SkyTextures& sky,
              const GBufferPass& surfaces, const gl::Texture& light);

    [[nodiscard]] const gl::Texture& result() const { return mirrored_.texture(); }

private:
    /// The probe holds surfaces, not light, so it stands while the sun moves.
    void draw_probe(Frame frame, const GpuScene& gpu_scene);

    std::vector<double> probed_with_;
    gl::Target probe_;
    gl::Texture probe_depth_;
    gl::Target mirrored_;
};

}  // namespace sunfield
