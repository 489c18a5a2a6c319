#pragma once

#include "render/cascades.h"
#include "render/models.h"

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

    void draw(const Frame& frame, const Models& models, const CascadeRequest& request);

    /// Draws nothing if that map already shows what is asked for. Call it for each before they are read.
    void draw_one(const Frame& frame, const Models& models, const Cascades& wanted, std::size_t map);

    /// Call when the buildings change.
    void forget() { drawn_ = {}; }

    /// Sets `u_maps` and the uniforms of cascades.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    void draw_layer(const Frame& frame, const Models& models, int layer);

    Content content_;
    GLenum span_format_ = gl::has_full_floats() ? GL_RG32F : GL_RG16F;
    Cascades cascades_;
    std::array<Cascade, 4> drawn_{};  ///< What each layer holds, in those axes.
    std::size_t edition_ = 0;
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
};

}  // namespace sunfield
