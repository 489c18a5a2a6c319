#pragma once

#include "render/gl/driver.h"
#include "render/gpu_scene.h"
#include "render/passes/cascades.h"

namespace sunfield {

/// Cascaded depth maps of the buildings and trees: shadow maps when seen from the sun, height maps when seen
/// from above.
class DepthMaps {
public:
    enum class Content {
        nearest,  ///< A depth texture, read by comparison.
        spans,    ///< The depths at which buildings begin and end along each ray: see span.frag.glsl.
    };

    explicit DepthMaps(Content content) : content_(content) {}

    void draw(const Frame& frame, const GpuScene& gpu_scene, const CascadeRequest& request);

    /// Draws one map, unless it already shows what is wanted. Call it for every map before any is read. In
    /// drafts, the maps after the first stay in place while they cover the view, and take turns to be
    /// redrawn.
    void draw_one(const Frame& frame, const GpuScene& gpu_scene, const Cascades& wanted, std::size_t map);

    /// Discards the maps. Call this when the buildings change.
    void forget() { drawn_ = {}; }

    /// Marks the maps for redrawing, after a change so small that a draft may go on using them.
    void outdate() { is_outdated_.fill(true); }

    /// Sets `u_maps` and the uniforms of cascades.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    void draw_layer(const Frame& frame, const GpuScene& gpu_scene, int layer);

    Content content_;
    GLenum span_format_ = gl::has_full_floats() ? GL_RG32F : GL_RG16F;
    Cascades cascades_;
    std::array<Cascade, 4> drawn_{};  ///< The window that each layer holds, in the axes of `cascades_`.
    std::array<bool, 4> is_outdated_{};
    std::array<Box2, 4>
        written_{};         ///< The part of each map that may not be clear, as x and y of clip space.
    std::size_t turn_ = 0;  ///< A count of pictures, which decides which far map a draft redraws.
    std::size_t edition_ = 0;
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
};

}  // namespace sunfield
