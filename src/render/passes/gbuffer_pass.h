#pragma once

#include "render/gpu_scene.h"

namespace sunfield {

/// Records the nearest surface at each pixel, so that later passes work once per pixel however much overlaps
/// there. Bare ground is not drawn: surface.glsl finds it wherever nothing else was.
class GBufferPass {
public:
    /// See-through buildings are peeled off, a layer at a time.
    enum class Layer { nearest, next, behind_all };

    /// Buildings, trees and grass.
    void draw_objects(const Frame& frame, GpuScene& gpu_scene, Layer layer = Layer::nearest);

    /// The landscape's ground and water, where no object hides them.
    void draw_ground(const Frame& frame, GpuScene& gpu_scene);

    /// Sets the uniforms of surface.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Target surfaces_;
    gl::Target in_front_;
    gl::Texture emission_;  ///< Only what buildings wrote is valid.
    gl::Target terrain_depths_;
    gl::Texture depth_;
};

}  // namespace sunfield
