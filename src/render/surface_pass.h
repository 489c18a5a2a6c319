#pragma once

#include "render/models.h"

namespace sunfield {

/// Records the nearest surface at each pixel, so that later passes work once per pixel however much overlaps
/// there. Bare ground is not drawn: surface.glsl finds it wherever nothing else was.
class SurfacePass {
public:
    /// Buildings, trees and grass.
    void draw_objects(const Frame& frame, Models& models);

    /// The landscape's ground and water, where no object hides them.
    void draw_ground(const Frame& frame, Models& models);

    /// Sets the uniforms of surface.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Target surfaces_;
    gl::Target terrain_depths_;
    gl::Texture depth_;
};

}  // namespace sunfield
