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

    /// Draws nothing if the maps already show what is asked for.
    void draw(const Frame& frame, const Models& models, const CascadeRequest& request);

    /// Call when the buildings change.
    void forget() { cascades_ = {}; }

    /// Sets `u_maps` and the uniforms of cascades.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    void draw_layer(const Frame& frame, const Models& models, int layer);

    Content content_;
    GLenum span_format_ = gl::has_full_floats() ? GL_RG32F : GL_RG16F;
    Cascades cascades_;
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
};

}  // namespace sunfield
