#include "render/occlusion_pass.h"

namespace sunfield {
namespace {

constexpr int height_map_size = 2048;

void blur(const Frame& frame, const gl::Target& from, gl::Target& to, glm::vec2 step) {
    to.bind(GL_RGBA32UI, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen("occlusion_blur.frag.glsl");
    frame.bind_view(program);
    program.set("u_occlusion", from.texture());
    program.set("u_step", step);
    frame.cover_target();
}

}  // namespace

void OcclusionPass::draw(const Frame& frame, const Models& models, const SurfacePass& surfaces) {
    const double radius_m = frame.settings.occlusion.radius_m;
    heights_.draw(frame, models, {{0, 0, 1}, height_map_size, frame.settings.shadows.cascades, radius_m});

    measured_.bind(GL_RGBA32UI, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen("occlusion.frag.glsl", models.ground.defines());
    surfaces.bind(frame, program);
    heights_.bind(frame, program);
    program.set("u_radius", radius_m);
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    frame.cover_target();

    blur(frame, measured_, half_blurred_, {1, 0});
    blur(frame, half_blurred_, measured_, {0, 1});
}

}  // namespace sunfield
