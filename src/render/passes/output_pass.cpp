#include "render/passes/output_pass.h"

#include <algorithm>

namespace sunfield {

void OutputPass::smooth(const Frame& frame, const gl::Texture& display) {
    target_.bind(GL_RGBA8, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen("fxaa.frag.glsl");
    program.set("u_picture", display);
    program.set("u_texel", 1.F / glm::vec2(display.size()));
    frame.cover_target();
}

void OutputPass::stretch(const Frame& frame, const gl::Texture& small) {
    target_.bind(GL_RGBA8, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen("stretch.frag.glsl");
    frame.bind_view(program);
    program.set("u_source", small);
    program.set("u_texel", 1.F / glm::vec4(frame.view.size, small.size()));
    frame.cover_target();
}

void OutputPass::tone_map(const Frame& frame, const gl::Texture& radiance, bool then_smooth) {
    (then_smooth ? rough_ : target_).bind(GL_RGBA8, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen(
        "tone_map.frag.glsl", {{"TONE_MAP", frame.settings.picture.tone_map}, {"WITH_LUMA", then_smooth}});
    frame.bind_view(program);
    program.set("u_radiance", radiance);
    frame.cover_target();
    if (then_smooth) {
        smooth(frame, rough_.texture());
    }
}

void OutputPass::write_data(const Frame& frame, const Ground& ground, const GBufferPass& surfaces,
                            const DepthMaps& shadows, bool as_numbers, int first_band) {
    const Pass pass = frame.settings.pass;
    const bool shaded = pass == Pass::shadow && frame.has_casters();
    target_.bind(as_numbers ? GL_RGBA32F : GL_RGBA8, frame.view.size);
    gl::Program& program = frame.programs.use_on_screen(
        "data.frag.glsl", ground.defines() + gl::Defines{{"SHADOW_PASS", pass == Pass::shadow},
                                                         {"HEIGHT_PASS", pass == Pass::height},
                                                         {"NORMAL_PASS", pass == Pass::normal},
                                                         {"LAYERS_PASS", pass == Pass::layers},
                                                         {"NUMBERS", as_numbers},
                                                         {"SHADOWS", shaded},
                                                         {"SOFT_SHADOWS", false}});
    surfaces.bind(frame, program);
    ground.bind(frame, program);
    if (shaded) {
        shadows.bind(frame, program);
    }
    const Box3 all = frame.scene.everything();
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    program.set("u_height_range", glm::vec2(all.min.z, std::max(all.size().z, 1e-3)));

    const std::vector<std::string> names = layer_bands(frame.scene, frame.settings);
    const auto band = [&](const std::string& name, Srgb key) {
        const auto index = static_cast<int>(std::ranges::find(names, name) - names.begin());
        return as_numbers ? glm::vec4(glm::equal(glm::ivec4(index - first_band), {0, 1, 2, 3}))
                          : glm::vec4(key.linear(), 1);
    };
    std::vector<glm::vec4> bands;
    for (const GroundLayer& layer : ground.layers()) {
        bands.push_back(band(layer_names.at(layer.slot), {key_colors.at(layer.slot)}));
    }
    bands.push_back(band("water", {0x0000ff}));
    program.set("u_bands", bands);
    frame.cover_target();
}

}  // namespace sunfield
