#include "render/passes/cloud_pass.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// Returns the sun's direction, raised to at least 7 degrees. Lower light would skip too many cells between
/// layers.
glm::dvec3 light_for_clouds(glm::dvec3 to_sun) {
    const glm::dvec3 lowest = direction_at(azimuth_of(to_sun), 7);
    return to_sun.z < lowest.z ? lowest : to_sun;
}

/// Returns the offset (xyz) and scale (w) that map metres from the view's anchor to cloud space, which is
/// measured in thicknesses of the layer from its base.
glm::dvec4 layer_from_view(const Frame& frame) {
    const Settings& settings = frame.settings;
    const CloudSettings& clouds = settings.clouds;
    const glm::dvec2 drift = direction_at(settings.wind.bearing_deg, 0) * clouds.speed * settings.elapsed_s;
    const double base_z =
        std::max(frame.scene.everything().max.z, frame.scene.land.highest_m) + clouds.base_m;
    return {glm::mod((glm::dvec2(frame.view.anchor()) - drift) / clouds.thickness_m, cloud_period),
            -base_z / clouds.thickness_m, 1 / clouds.thickness_m};
}

}  // namespace

void Clouds::draw(const Frame& frame, const SkyTextures& sky) {
    exist_ = frame.settings.clouds.coverage > 0 && frame.settings.pass == Pass::color;
    if (!exist_) {
        return;
    }
    shape_and_light(frame);
    Frame whole = frame;
    whole.view = frame.view.scaled_whole(frame.settings.clouds.resolution);
    march(whole, sky, false, seen_);
    whole.view.size = glm::ivec2(std::clamp(2 * whole.view.size.y, 64, 256));
    march(whole, sky, true, dome_);
}

void Clouds::shape_and_light(const Frame& frame) {
    const std::pair wanted(frame.settings.clouds.coverage, frame.settings.clouds.seed);
    if (cells_.empty()) {
        billows_.load_volume(GL_RGBA8, GL_RGBA, glm::ivec3(billow_side), make_billows().data(), true);
    }
    if (std::exchange(coverage_and_seed_, wanted) != wanted) {
        cells_ = heap_clouds(wanted.first, wanted.second);
        lit_from_ = {};
    }
    if (const glm::dvec3 light = light_for_clouds(frame.daylight.to_sun);
        std::exchange(lit_from_, light) != light) {
        light_clouds(light, cells_);
        volume_.load_volume(GL_RG8, GL_RG, cloud_cells, cells_.data(), false);
        shadow_.allocate(GL_RG8, cloud_cells, GL_LINEAR);
        shadow_.upload(GL_RG, GL_UNSIGNED_BYTE, cells_.data());
        shadow_.repeat_with_mipmaps();
    }
}

void Clouds::march(const Frame& frame, const SkyTextures& sky, bool all_around, gl::Target& target) const {
    target.bind(GL_RGBA16F, frame.view.size, GL_LINEAR);
    if (frame.view.camera.orthographic() && !all_around) {
        // An orthographic view is a map, so it is drawn as if from below the clouds.
        constexpr std::array<GLfloat, 4> clear_air{0, 0, 0, 1};
        glClearBufferfv(GL_COLOR, 0, clear_air.data());
        return;
    }
    gl::Program& program =
        frame.programs.use_on_screen("clouds.frag.glsl", {{"PANORAMA", false}, {"RELIEF", false}});
    frame.bind_view(program);
    sky.bind(frame, program);
    program.set("u_volume", volume_);
    program.set("u_billows", billows_);
    program.set("u_cloud_layer", glm::vec4(layer_from_view(frame)));
    program.set("u_dome", all_around ? 1.0 / frame.view.size.x : 0.0);
    program.set("u_sky_on_ground", frame.daylight.sky_on_level_ground());
    frame.cover_target();
}

void Clouds::bind(const Frame& frame, gl::Program& program) const {
    if (!exist_) {
        return;
    }
    program.set("u_clouds_seen", seen_.texture());
    program.set("u_cloud_dome", dome_.texture());
    program.set("u_cloud_shadow", shadow_);
    program.set("u_cloud_layer", glm::vec4(layer_from_view(frame)));
    program.set("u_cloud_light",
                glm::vec3(glm::dvec2(lit_from_) / lit_from_.z, frame.settings.shadows.enabled ? 1 : 0));
}

}  // namespace sunfield
