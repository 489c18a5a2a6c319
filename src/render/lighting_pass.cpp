#include "render/lighting_pass.h"

#include <algorithm>

#include "sun/position.h"

namespace sunfield {
namespace {

/// Share of light that a metre of air takes out at ground level. The air is made clearer for a higher camera,
/// or a whole city would be lost in it.
double haze_per_m(const Camera& camera) {
    return camera.orthographic() ? 0 : 1 / (5'000 + 5 * camera.eye.z);
}

void set_light(gl::Program& program, const Frame& frame) {
    const Daylight& light = frame.daylight;
    const glm::dvec2 level(light.to_sun);
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    program.set("u_sun_centre", glm::vec3(light.to_sun));
    program.set("u_sun_bearing", glm::vec2(level / std::max(glm::length(level), 1e-9)));
    program.set("u_sun_radius", glm::radians(sun_radius_deg));
    program.set("u_sun", light.sun);
    program.set("u_sky_irradiance", light.sky_irradiance);
    program.set("u_sky_on_ground", light.sky_on_level_ground());
    program.set("u_haze", haze_per_m(frame.view.camera) * frame.settings.sky.haze);
    program.set("u_wall_albedo", frame.settings.buildings.color.linear());
    program.set("u_ground_albedo", frame.settings.ground.street_color.linear());
}

void set_style(gl::Program& program, const Settings& settings) {
    program.set("u_shadow_softness", settings.shadows.softness);
    program.set("u_phong", glm::vec2(settings.shading.specular, settings.shading.shininess));
    program.set("u_cheap_occlusion",
                glm::vec3(settings.occlusion.wall, settings.occlusion.foot, settings.occlusion.foot_height));
    program.set("u_edge", glm::vec4(settings.edges.color.linear(), settings.edges.strength));
    program.set("u_edge_sharpness", settings.edges.sharpness);
    program.set("u_outline", glm::vec4(settings.outlines.color.linear(), settings.outlines.strength));
    program.set("u_outline_width", settings.outlines.width_px);
}

}  // namespace

void LightingPass::load(const Daylight& daylight) {
    sky_.allocate(GL_RGB16F, daylight.sky.size, GL_LINEAR);
    sky_.upload(GL_RGB, GL_FLOAT, daylight.sky.entries.data());
}

void LightingPass::draw(const Frame& frame, const SurfacePass& surfaces, const DepthMaps& shadows,
                        const OcclusionPass& occlusion, Output output) {
    const Settings& settings = frame.settings;
    const bool display = output == Output::display;
    target_.bind(display ? GL_RGBA8 : GL_RGBA32F, frame.view.size, display ? GL_LINEAR : GL_NEAREST);
    gl::Program& program = frame.programs.use_on_screen(
        "lighting.frag.glsl", {{"SHADOWS", frame.casts_shadows()},
                               {"SOFT_SHADOWS", settings.shadows.softness > 0},
                               {"CHEAP_OCCLUSION", settings.occlusion.method == OcclusionMethod::cheap},
                               {"HORIZON_OCCLUSION", settings.occlusion.method == OcclusionMethod::horizon},
                               {"PHONG", settings.shading.model == ShadingModel::phong},
                               {"OUTLINES", settings.outlines.strength > 0},
                               {"WIDE_OUTLINES", settings.outlines.width_px > 1},
                               {"DISPLAY", display},
                               {"TONE_MAP", settings.picture.tone_map}});
    surfaces.bind(frame, program);
    program.set("u_sky", sky_);
    if (frame.casts_shadows()) {
        shadows.bind(frame, program);
    }
    if (settings.occlusion.method == OcclusionMethod::horizon) {
        program.set("u_occlusion", occlusion.result());
    }
    set_light(program, frame);
    set_style(program, settings);

    if (frame.sample > 0) {
        glEnable(GL_BLEND);
        glBlendColor(0, 0, 0, 1 / static_cast<float>(frame.sample + 1));
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    }
    frame.cover_target();
    glDisable(GL_BLEND);
}

}  // namespace sunfield
