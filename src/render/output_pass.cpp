#include "render/output_pass.h"

namespace sunfield {

void OutputPass::smooth(const Frame& frame, const gl::Texture& display) {
    target_.bind(GL_RGBA8, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen("fxaa.frag.glsl");
    program.set("u_picture", display);
    program.set("u_texel", 1.F / glm::vec2(display.size()));
    frame.cover_target();
}

void OutputPass::tone_map(const Frame& frame, const gl::Texture& radiance) {
    target_.bind(GL_RGBA8, frame.view.size);
    gl::Program& program =
        frame.programs.use_on_screen("tone_map.frag.glsl", {{"TONE_MAP", frame.settings.picture.tone_map}});
    frame.bind_view(program);
    program.set("u_radiance", radiance);
    frame.cover_target();
}

void OutputPass::write_data(const Frame& frame, const SurfacePass& surfaces, const DepthMaps& shadows,
                            bool as_numbers) {
    const Pass pass = frame.settings.pass;
    const bool shaded = pass == Pass::shadow && frame.casts_shadows();
    target_.bind(as_numbers ? GL_RGBA32F : GL_RGBA8, frame.view.size);
    gl::Program& program =
        frame.programs.use_on_screen("data.frag.glsl", {{"SHADOW_PASS", pass == Pass::shadow},
                                                        {"HEIGHT_PASS", pass == Pass::height},
                                                        {"NORMAL_PASS", pass == Pass::normal},
                                                        {"ID_PASS", pass == Pass::id},
                                                        {"NUMBERS", as_numbers},
                                                        {"SHADOWS", shaded},
                                                        {"SOFT_SHADOWS", false}});
    surfaces.bind(frame, program);
    if (shaded) {
        shadows.bind(frame, program);
    }
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    program.set("u_top", frame.scene.bounds.max.z);
    frame.cover_target();
}

}  // namespace sunfield
