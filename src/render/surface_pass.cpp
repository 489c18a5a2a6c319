#include "render/surface_pass.h"

#include <algorithm>
#include <array>

namespace sunfield {

void SurfacePass::load(const Scene& scene) {
    streets_.allocate(GL_R8, scene.streets.size, GL_LINEAR);
    streets_.upload(GL_RED, GL_UNSIGNED_BYTE, scene.streets.values.data());
}

void SurfacePass::draw(const Frame& frame, const BuildingMeshes& meshes) {
    depth_.allocate(GL_DEPTH_COMPONENT24, frame.view.size);
    surfaces_.bind(GL_RGBA32UI, frame.view.size);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    constexpr std::array<GLuint, 4> nothing{};
    glClearBufferuiv(GL_COLOR, 0, nothing.data());
    glClear(GL_DEPTH_BUFFER_BIT);

    const Box<glm::dvec1> depths = frame.view.whole().depths_within(frame.scene.bounds.grown(1));
    if (depths.empty()) {
        return;
    }
    const BuildingSettings& buildings = frame.settings.buildings;
    gl::Program& program = frame.programs.use("building.vert.glsl", "building.frag.glsl");
    program.set("u_wall_color", buildings.color.linear());
    program.set("u_roof_color", buildings.roof_color.linear());
    program.set("u_variation", buildings.variation);
    program.set("u_roughness", buildings.roughness);
    program.set("u_metalness", buildings.metalness);
    program.set("u_seed", frame.settings.render.seed);
    const double near = std::max(0.99 * depths.min.x, std::clamp(frame.view.camera.eye.z / 50, 0.25, 1.0));
    meshes.draw(frame, program, frame.view.clip_from_world(near, 1.01 * std::max(near, depths.max.x)));
}

void SurfacePass::bind(const Frame& frame, gl::Program& program) const {
    frame.bind_view(program);
    program.set("u_surfaces", surfaces_.texture());

    const Grid<std::uint8_t>& streets = frame.scene.streets;
    const glm::dvec2 anchor = frame.view.anchor();
    const glm::dvec2 size_m = glm::dvec2(streets.size) * streets.cell_m;
    const GroundSettings& ground = frame.settings.ground;
    program.set("u_streets", streets_);
    program.set("u_streets_window", glm::vec4(1.0 / size_m, (anchor - streets.corner) / size_m));
    program.set("u_anchor", glm::vec2(anchor));
    program.set("u_land_color", ground.color.linear());
    program.set("u_street_color", ground.street_color.linear());
    program.set("u_ground_variation", ground.variation);
}

}  // namespace sunfield
