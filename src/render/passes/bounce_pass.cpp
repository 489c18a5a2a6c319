#include "render/passes/bounce_pass.h"

namespace sunfield {

void BouncePass::draw(const Frame& frame, const GpuScene& gpu_scene, const GBufferPass& surfaces,
                      const gl::Texture& light) {
    constexpr int widest = 1024;
    const View& view = frame.view;
    const int stride = (std::max(view.size.x, view.size.y) + widest - 1) / widest;
    gathered_.bind(GL_RGBA16F, (view.size + stride - 1) / stride, GL_LINEAR);
    gl::Program& program = frame.programs.use_on_screen("bounce.frag.glsl", gpu_scene.ground.defines());
    surfaces.bind(frame, program);
    frame.bind_projection(program, view.clip_from_world(1, 2), view.anchor());
    program.set("u_light", light);
    program.set("u_stride", static_cast<double>(stride));
    program.set("u_ray_count", frame.settings.occlusion.bounce_rays);
    frame.cover_target();
}

}  // namespace sunfield
