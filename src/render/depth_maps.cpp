#include "render/depth_maps.h"

#include <algorithm>
#include <array>

namespace sunfield {

void DepthMaps::draw(const Frame& frame, const BuildingMeshes& meshes, const CascadeRequest& request) {
    const Cascades wanted = fit_cascades(frame.view, frame.scene, request);
    if (wanted == cascades_) {
        return;
    }
    cascades_ = wanted;
    const bool spans = content_ == Content::spans;
    maps_.allocate(spans ? GL_RG32F : GL_DEPTH_COMPONENT32F, glm::ivec2(request.map_size),
                   spans ? GL_NEAREST : GL_LINEAR,
                   std::max(static_cast<int>(cascades_.maps.size()), maps_.layers()));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, request.map_size, request.map_size);
    if (spans) {
        draw_spans(frame, meshes);
    } else {
        draw_nearest(frame, meshes);
    }
}

void DepthMaps::draw_nearest(const Frame& frame, const BuildingMeshes& meshes) {
    maps_.bind();
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl::Program& program = frame.programs.use("depth.vert.glsl", "depth.frag.glsl");
    for (int layer = 0; layer < std::ssize(cascades_.maps); ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
        glClear(GL_DEPTH_BUFFER_BIT);
        meshes.draw(frame, program, cascades_.clip_from_world(cascades_.maps[layer]));
    }
}

void DepthMaps::draw_spans(const Frame& frame, const BuildingMeshes& meshes) {
    constexpr std::array<GLfloat, 4> nothing{1, 0};
    gl::Program& program = frame.programs.use("depth.vert.glsl", "span.frag.glsl");
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    for (int layer = 0; layer < std::ssize(cascades_.maps); ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, maps_.name(), 0, layer);
        glClearBufferfv(GL_COLOR, 0, nothing.data());
        meshes.draw(frame, program, cascades_.clip_from_world(cascades_.maps[layer]),
                    BuildingMeshes::Faces::all);
    }
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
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
