#pragma once

#include "render/building_meshes.h"

namespace sunfield {

/// Records the nearest surface at each pixel, so that later passes work once per pixel however many buildings
/// overlap there. The ground is not drawn: surface.glsl finds it wherever no building was.
class SurfacePass {
public:
    void load(const Scene& scene);
    void draw(const Frame& frame, const BuildingMeshes& meshes);

    /// Sets the uniforms of surface.glsl and of what it includes.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Target surfaces_;
    gl::Texture depth_;
    gl::Texture streets_;
};

}  // namespace sunfield
