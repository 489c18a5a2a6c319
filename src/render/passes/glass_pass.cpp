#include "render/passes/glass_pass.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace sunfield {
namespace {

constexpr int probe_side = 128;

/// The probe faces north, east, south, west and down.
constexpr int probe_faces = 5;

glm::dvec3 probe_place(const Scene& scene) {
    const Box3& box = scene.bounds;
    const double ground_z = scene.land.terrain.z(box.centre());
    return {plan(box).centre(), glm::mix(ground_z, std::max(box.max.z, ground_z + 10), 0.3)};
}

/// Returns the values of the settings that the probe's surfaces depend on.
std::vector<double> looks_of(const Frame& frame) {
    const Settings& settings = frame.settings;
    const BuildingSettings& buildings = settings.buildings;
    const auto numbers = [](auto... values) { return std::vector<double>{static_cast<double>(values)...}; };
    return numbers(buildings.color.hex, buildings.roof_color.hex, settings.roofs.color.hex,
                   buildings.variation, buildings.own_colors, settings.facades.windows,
                   settings.facades.style, settings.facades.mode, settings.facades.glass_color.hex,
                   settings.facades.bay_m, settings.facades.storey_m, settings.facades.tile_m.from,
                   settings.facades.tile_m.to, settings.render.seed);
}

}  // namespace

void GlassPass::draw_probe(Frame frame, const GpuScene& gpu_scene) {
    const glm::ivec2 size(probe_faces * probe_side, probe_side);
    probe_depth_.allocate(GL_DEPTH_COMPONENT24, size);
    probe_.bind(GL_RGBA32UI, size);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, probe_depth_.name(), 0);
    glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
    glClear(GL_DEPTH_BUFFER_BIT);
    gl::Program& program = gpu_scene.facades.use(frame, nullptr, FacadeDetail::full);
    // The probe serves every hour and every camera.
    program.set("u_styled_gain", glm::vec3(1));
    program.set("u_to_sun", glm::vec3(0));
    program.set("u_rays", glm::mat3(0));
    // The near plane clips whatever stands right beside the probe, which would otherwise fill it.
    const double far = glm::length(frame.scene.bounds.size()) + 20;
    for (int face = 0; face < probe_faces; ++face) {
        const Camera camera{probe_place(frame.scene), 90.0 * face, face < 4 ? 90.0 : 0.0, 90};
        frame.view = View{camera, glm::ivec2(probe_side)}.whole();
        glViewport(face * probe_side, 0, probe_side, probe_side);
        // The probe outlasts the picture, so its LOD must not depend on the camera.
        gpu_scene.buildings.draw(frame, program,
                                 {.clip_from_world = frame.view.clip_from_world(face < 4 ? far / 30 : 1, far),
                                  .size = frame.view.size,
                                  .error_m = far > 6000 ? 8.F : 0.F});
    }
}

void GlassPass::draw(const Frame& frame, const GpuScene& gpu_scene, const SkyTextures& sky,
                     const GBufferPass& surfaces, const gl::Texture& light) {
    if (const std::vector<double> looks = looks_of(frame); std::exchange(probed_with_, looks) != looks) {
        draw_probe(frame, gpu_scene);
    }
    const View& view = frame.view;
    const Box3& bounds = frame.scene.bounds;
    const double resolution = frame.settings.facades.reflections;
    mirrored_.bind(GL_RGBA16F, view.size, GL_LINEAR);
    gl::Program& program = frame.programs.use_on_screen(
        "glass.frag.glsl", gpu_scene.ground.defines() + gl::Defines{{"PANORAMA", false}});
    surfaces.bind(frame, program);
    gpu_scene.ground.bind(frame, program);
    sky.bind(frame, program);
    frame.bind_projection(program, view.clip_from_world(1, 2), view.anchor());
    program.set("u_light", light);
    program.set("u_steps", static_cast<int>(6 + 34 * resolution * resolution));
    program.set("u_probe", probe_.texture());
    program.set("u_probe_place", glm::vec3(probe_place(frame.scene) - view.anchor()));
    program.set("u_site_low", glm::vec3(bounds.min - view.anchor()));
    program.set("u_site_high", glm::vec3(bounds.max - view.anchor()));
    program.set("u_town_light",
                frame.settings.lights.window_color.linear() *
                    static_cast<float>(0.08 * frame.daylight.lights * frame.daylight.lit_share *
                                       frame.settings.lights.windows));
    frame.cover_target();
}

}  // namespace sunfield
