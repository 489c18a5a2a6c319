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
        spans,    ///< Where buildings begin and end along each ray: see span.frag.glsl.
    };

    explicit DepthMaps(Content content) : content_(content) {}

    void draw(const Frame& frame, const GpuScene& gpu_scene, const CascadeRequest& request);

    /// Draws nothing if that map already shows what is asked for. Call it for each before they are read. In
    /// drafts, the maps beyond the first stay where they are while they cover the view, and take turns to
    /// catch up.
    void draw_one(const Frame& frame, const GpuScene& gpu_scene, const Cascades& wanted, std::size_t map);

    /// Call when the buildings change.
    void forget() { drawn_ = {}; }

    /// Call when they change so little that a draft would not show it.
    void outdate() { is_outdated_.fill(true); }

    /// Sets `u_maps` and the uniforms of cascades.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    void draw_layer(const Frame& frame, const GpuScene& gpu_scene, int layer);

    Content content_;
    GLenum span_format_ = gl::has_full_floats() ? GL_RG32F : GL_RG16F;
    Cascades cascades_;
    std::array<Cascade, 4> drawn_{};  ///< What each layer holds, in those axes.
    std::array<bool, 4> is_outdated_{};
    std::size_t turn_ = 0;  ///< Counts the pictures.
    std::size_t edition_ = 0;
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
};

}  // namespace sunfield
