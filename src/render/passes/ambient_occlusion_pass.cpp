#include "render/passes/ambient_occlusion_pass.h"

namespace sunfield {
namespace {

constexpr int height_map_size = 2048;

/// Returns the lattice of pixels at which occlusion is computed: the first such pixel in the tile (xy), and
/// the stride (z). They are the same pixels of the picture, however it is tiled.
glm::ivec3 lattice_of(const Frame& frame) {
    const int stride = frame.settings.occlusion.coarse ? 2 : 1;
    return {frame.view.corner % stride, stride};
}

gl::Program& use_on_lattice(const Frame& frame, gl::Target& target, std::string_view shader,
                            const gl::Defines& defines = {}) {
    const glm::ivec3 lattice = lattice_of(frame);
    target.bind(GL_RGBA32UI, (frame.view.size + lattice.z - 1) / lattice.z);
    gl::Program& program = frame.programs.use_on_screen(shader, defines);
    program.set("u_lattice", glm::vec3(lattice));
    return program;
}

void blur(const Frame& frame, const gl::Target& from, gl::Target& to, glm::vec2 step) {
    gl::Program& program = use_on_lattice(frame, to, "occlusion_blur.frag.glsl");
    frame.bind_view(program);
    program.set("u_occlusion", from.texture());
    program.set("u_step", step);
    frame.cover_target();
}

}  // namespace

void OcclusionPass::draw(const Frame& frame, const GpuScene& gpu_scene, const GBufferPass& surfaces) {
    const double radius_m = frame.settings.occlusion.radius_m;
    const glm::ivec3 lattice = lattice_of(frame);
    heights_.draw(frame, gpu_scene, {{0, 0, 1}, height_map_size, frame.settings.shadows.cascades, radius_m});

    gl::Program& program =
        use_on_lattice(frame, measured_, "occlusion.frag.glsl", gpu_scene.ground.defines());
    surfaces.bind(frame, program);
    heights_.bind(frame, program);
    program.set("u_tile_corner", glm::vec2((frame.view.corner + glm::ivec2(lattice)) / lattice.z));
    program.set("u_radius", radius_m);
    program.set("u_to_sun", glm::vec3(frame.to_sun));
    frame.cover_target();

    blur(frame, measured_, half_blurred_, {1, 0});
    blur(frame, half_blurred_, measured_, {0, 1});
}

void OcclusionPass::bind(const Frame& frame, gl::Program& program) const {
    program.set("u_occlusion", measured_.texture());
    program.set("u_lattice", glm::vec3(lattice_of(frame)));
}

}  // namespace sunfield
