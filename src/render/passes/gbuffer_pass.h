#pragma once

#include "render/gpu_scene.h"

namespace sunfield {

/// Fills the G-buffer with the nearest surface at each pixel, so that later passes work once per pixel
/// whatever the overdraw. Bare ground is not drawn: surface.glsl computes it wherever nothing else was drawn.
class GBufferPass {
public:
    /// The layer to draw when translucent buildings are depth-peeled, or when models have glass.
    enum class Layer { nearest, next, behind_all, behind_glass };

    /// Only clears the G-buffer, which then shows nothing but bare ground and the sky.
    void clear(const Frame& frame);

    /// Clears the G-buffer, and draws the buildings, trees and grass.
    void draw_objects(const Frame& frame, GpuScene& gpu_scene, Layer layer = Layer::nearest);

    /// Draws the landscape's ground and water wherever no object hides them.
    void draw_ground(const Frame& frame, GpuScene& gpu_scene);

    /// Sets the uniforms of surface.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    /// Draws the markings and rails that lie on the ground into a picture of their own, for the ground to
    /// read.
    void draw_paint(const Frame& frame, const GpuScene& gpu_scene);

    /// Marks the top of the cut base in the stencil, and draws its sides and the floor around it.
    void draw_floor(const Frame& frame);

    gl::Target surfaces_;
    gl::Target in_front_;
    gl::Texture emission_;  ///< The emitted light, which is valid only where a building was drawn.
    gl::Target terrain_depths_;
    gl::Target paint_;
    gl::Texture depth_;
    gl::VertexArray base_layout_;
    gl::Buffer base_corners_;
};

}  // namespace sunfield
