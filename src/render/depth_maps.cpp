#include "render/depth_maps.h"

#include <algorithm>
#include <array>

namespace sunfield {

void DepthMaps::draw(const Frame& frame, const Models& models, const CascadeRequest& request) {
    const Cascades wanted = fit_cascades(frame.view, frame.scene, request);
    if (wanted == cascades_) {
        return;
    }
    cascades_ = wanted;
    const bool spans = content_ == Content::spans;
    maps_.allocate(spans ? span_format_ : GL_DEPTH_COMPONENT32F, glm::ivec2(request.map_size),
                   spans ? GL_NEAREST : GL_LINEAR,
                   std::max(static_cast<int>(cascades_.maps.size()), maps_.layers()));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, request.map_size, request.map_size);
    maps_.bind();
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE,
                    spans ? GL_NONE : GL_COMPARE_REF_TO_TEXTURE);
    (spans ? glEnable : glDisable)(GL_BLEND);
    glBlendEquation(GL_MIN);
    for (int layer = 0; layer < std::ssize(cascades_.maps); ++layer) {
        draw_layer(frame, models, layer);
    }
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

void DepthMaps::draw_layer(const Frame& frame, const Models& models, int layer) {
    const bool spans = content_ == Content::spans;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, spans ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                              maps_.name(), 0, layer);
    if (spans) {
        constexpr std::array<GLfloat, 4> nothing{1e4F, 0};
        glClearBufferfv(GL_COLOR, 0, nothing.data());
    } else {
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    const Cascade& map = cascades_.maps[layer];
    const glm::dmat4 clip_from_world = cascades_.clip_from_world(map);
    const char* fragment = spans ? "span.frag.glsl" : "depth.frag.glsl";
    models.buildings.draw(frame, frame.programs.use("depth.vert.glsl", fragment), clip_from_world,
                          spans ? BuildingMeshes::Faces::all : BuildingMeshes::Faces::front);
    // Leaves finer than the picture shows would be wasted.
    const double texel_m =
        std::max(std::sqrt(map.texel_m.x * map.texel_m.y), 0.5 * frame.view.metres_per_pixel(map.far_m / 2));
    models.trees.draw(
        frame, fragment,
        {clip_from_world, {cascades_.axes[2], 0}, {std::max(texel_m, 0.04), 0}, spans ? 150.0 : 30.0});
}

void DepthMaps::bind(const Frame& frame, gl::Program& program) const {
    const glm::dvec3 anchor = frame.view.anchor() * cascades_.axes;
    glm::mat4 windows(0);
    glm::vec4 blend_starts(1e30F);
    glm::vec4 blend_widths(0);
    for (int i = 0; i < std::ssize(cascades_.maps); ++i) {
        const Cascade& map = cascades_.maps[i];
        const glm::dvec2 size_m = map.texel_m * static_cast<double>(cascades_.map_size);
        windows[i] = glm::vec4(1.0 / size_m, (glm::dvec2(anchor) - map.corner) / size_m);
        if (i + 1 < std::ssize(cascades_.maps)) {
            blend_starts[i] = static_cast<float>(map.far_m * (1 - cascade_blend));
            blend_widths[i] = static_cast<float>(map.far_m * cascade_blend);
        }
    }
    const double range_m = cascades_.top_m - cascades_.bottom_m;
    program.set("u_maps", maps_);
    program.set("u_map_axes", glm::mat3(cascades_.axes));
    program.set("u_map_windows", windows);
    program.set("u_map_depth", glm::vec2(-1 / range_m, (cascades_.top_m - anchor.z) / range_m));
    program.set("u_map_size", static_cast<double>(cascades_.map_size));
    program.set("u_blend_starts", blend_starts);
    program.set("u_blend_widths", blend_widths);
}

}  // namespace sunfield
