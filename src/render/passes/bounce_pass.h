#pragma once

#include "render/passes/gbuffer_pass.h"

namespace sunfield {

/// Gathers the light that each surface gets from the others, by marching rays through the lit prepass.
class BouncePass {
public:
    void draw(const Frame& frame, const GpuScene& gpu_scene, const GBufferPass& surfaces,
              const gl::Texture& light);

    [[nodiscard]] const gl::Texture& result() const { return gathered_.texture(); }

private:
    gl::Target gathered_;
};

}  // namespace sunfield
