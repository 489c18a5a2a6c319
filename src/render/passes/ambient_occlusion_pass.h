#pragma once

#include "render/passes/depth_maps.h"
#include "render/passes/gbuffer_pass.h"

namespace sunfield {

/// Computes ambient occlusion: how much sky each pixel sees, and how much sunlight bounces to it from its
/// neighbours. It searches height maps rather than the screen, so buildings count even where they are hidden
/// or out of view.
class OcclusionPass {
public:
    [[nodiscard]] DepthMaps& heights() { return heights_; }
    void draw(const Frame& frame, const GpuScene& gpu_scene, const GBufferPass& surfaces);

    /// Sets the uniforms of occlusion.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    DepthMaps heights_{DepthMaps::Content::spans};
    gl::Target measured_;
    gl::Target half_blurred_;
};

}  // namespace sunfield
