#include "render/passes/lighting_pass.h"

namespace sunfield {
namespace {

void set_light(gl::Program& program, const Frame& frame) {
    const Settings& settings = frame.settings;
    const bool is_landscape = frame.scene.land.exists();
    const glm::vec3 mixed_land =
        (settings.layers.front().color.linear() + settings.layers.back().color.linear()) * 0.6F;
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    program.set("u_sky_on_ground", frame.daylight.sky_on_level_ground());
    program.set("u_wall_albedo", settings.buildings.color.linear());
    program.set("u_ground_albedo", is_landscape ? mixed_land : settings.ground.street_color.linear());
}

void set_reflection(gl::Program& program, const Frame& frame, const MirrorImage& reflection) {
    const View& view = frame.view;
    program.set("u_mirrored", *reflection.light);
    program.set("u_mirror", glm::vec2(reflection.water_z, view.picture_size.y));
    program.set("u_mirror_window",
                glm::vec4(glm::vec2(1), -reflection.corner) / glm::vec4(reflection.size, reflection.size));
    program.set("u_camera_right", glm::vec2(view.camera.axes()[0]));
}

void set_style(gl::Program& program, const Settings& settings) {
    // The usual orange highlight would be lost among colours that stand for data.
    program.set("u_highlight",
                settings.style.color_by.empty() ? glm::vec3(1.7, 0.5, 0.03) : glm::vec3(1.1, 0.03, 1.4));
    program.set("u_shadow_softness", settings.shadows.softness);
    program.set("u_phong", glm::vec2(settings.shading.specular, settings.shading.shininess));
    // In a reflection, the cheap formula stands in for horizon-based occlusion, so it must be just as mild.
    const OcclusionSettings& occlusion = settings.occlusion;
    program.set("u_cheap_occlusion", occlusion.method == OcclusionMethod::horizon
                                         ? glm::vec3(0.03, 0.1, 0.15)
                                         : glm::vec3(occlusion.wall, occlusion.foot, occlusion.foot_height));
    program.set("u_edge", glm::vec4(settings.edges.color.linear(), settings.edges.strength));
    program.set("u_edge_sharpness", settings.edges.sharpness);
    program.set("u_outline", glm::vec4(settings.outlines.color.linear(), settings.outlines.strength));
    program.set("u_outline_width", settings.outlines.width_px);
}

gl::Defines switches(const Frame& frame, const LightingPass::Sources& sources, bool display) {
    const Settings& settings = frame.settings;
    const bool phong = settings.shading.model == ShadingModel::phong;
    const bool has_buildings = !frame.scene.tiles.empty();
    const bool cheap = settings.occlusion.method != OcclusionMethod::off && sources.occlusion == nullptr;
    return {{"SHADOWS", frame.has_casters()},
            {"SOFT_SHADOWS", settings.shadows.softness > 0 && !frame.is_prepass},
            {"CHEAP_OCCLUSION", cheap && has_buildings},
            {"HORIZON_OCCLUSION", sources.occlusion != nullptr},
            {"COARSE_OCCLUSION", settings.occlusion.coarse},
            {"PHONG", phong},
            {"HIGHLIGHT", phong && settings.shading.specular > 0},
            {"PLAIN_LIGHT", settings.sky.ambient.has_value()},
            {"PANORAMA", !frame.scene.land.images.sky.pixels.empty()},
            {"HAZE", settings.sky.haze > 0},
            {"STARS", frame.daylight.stars > 0 && !frame.is_prepass},
            {"CLOUDS", sources.clouds.exist()},
            {"MIRROR", sources.reflection != nullptr},
            {"GLASS", sources.glass != nullptr},
            {"BOUNCE", sources.bounce != nullptr},
            {"BLOOM", sources.bloom != nullptr},
            {"EMISSION", sources.gpu_scene.facades.emit()},
            {"LAMPS", sources.gpu_scene.street_lights.are_on()},
            {"EDGES", has_buildings && settings.edges.strength > 0},
            {"OUTLINES", has_buildings && !frame.is_prepass && settings.outlines.strength > 0},
            {"WIDE_OUTLINES", settings.outlines.width_px > 1},
            // A click on a study selects nothing, and WebGL promises too few samplers for both.
            {"SELECTION", has_buildings && frame.selection != nullptr && !frame.is_prepass &&
                              !frame.presentation.overlay.exists()},
            {"OVERLAY", frame.presentation.overlay.exists()},
            {"PREPASS", frame.is_prepass},
            {"TRANSPARENT", frame.transparency()},
            {"DISPLAY", display},
            {"TONE_MAP", settings.picture.tone_map}};
}

void bind_sources(gl::Program& program, const Frame& frame, const LightingPass::Sources& sources) {
    sources.surfaces.bind(frame, program);
    sources.gpu_scene.ground.bind(frame, program);
    sources.gpu_scene.street_lights.bind(frame, program);
    program.set("u_highlights", sources.gpu_scene.highlights.table());
    sources.gpu_scene.overlay.bind(frame, program);
    sources.sky.bind(frame, program);
    sources.clouds.bind(frame, program);
    if (frame.has_casters()) {
        sources.shadows.bind(frame, program);
    }
    if (sources.occlusion != nullptr) {
        sources.occlusion->bind(frame, program);
    }
    if (sources.reflection != nullptr) {
        set_reflection(program, frame, *sources.reflection);
    }
    if (sources.glass != nullptr) {
        program.set("u_glass", *sources.glass);
    }
    if (sources.bounce != nullptr) {
        program.set("u_bounce", *sources.bounce);
    }
    if (sources.bloom != nullptr) {
        program.set("u_bloom", *sources.bloom);
    }
}

void blend_into_average(int sample) {
    (sample > 0 ? glEnable : glDisable)(GL_BLEND);
    glBlendColor(0, 0, 0, 1 / static_cast<float>(sample + 1));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
}

}  // namespace

void LightingPass::draw(const Frame& frame, const Sources& sources, Output output) {
    const bool display = output == Output::display;
    (display || output == Output::average ? target_ : layers_)
        .bind(display ? GL_RGBA8 : light_format_, frame.view.size, display ? GL_NEAREST : GL_LINEAR);
    gl::Program& program = frame.programs.use_on_screen(
        "lighting.frag.glsl", sources.gpu_scene.ground.defines() + switches(frame, sources, display));
    bind_sources(program, frame, sources);
    set_light(program, frame);
    set_style(program, frame.settings);
    if (output == Output::average) {
        blend_into_average(frame.sample);
    } else if (output == Output::layer_behind) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    }
    frame.cover_target();
    glDisable(GL_BLEND);
}

void LightingPass::average_layers(const Frame& frame) {
    target_.bind(light_format_, frame.view.size, GL_LINEAR);
    frame.programs.use_on_screen("copy.frag.glsl").set("u_source", layers_.texture());
    blend_into_average(frame.sample);
    frame.cover_target();
    glDisable(GL_BLEND);
}

}  // namespace sunfield
