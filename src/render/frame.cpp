#include "render/frame.h"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <numbers>

namespace sunfield {

void Frame::bind_view(gl::Program& program) const {
    glm::dmat3 origins = view.ray_origins();
    origins[2] -= view.anchor();
    program.set("u_ray_origins", glm::mat3(origins));
    program.set("u_ray_directions", glm::mat3(view.ray_directions()));
    program.set("u_pixel_size",
                glm::vec2(final_pixel * glm::dvec2(view.metres_per_pixel(0),
                                                   view.metres_per_pixel(1) - view.metres_per_pixel(0))));
    program.set("u_tile_corner", glm::vec2(view.corner));
    program.set("u_picture_texel", 1.F / glm::vec2(view.picture_size));
    program.set("u_sample", sample);
}

void Frame::bind_projection(gl::Program& program, const glm::dmat4& clip_from_world,
                            glm::dvec3 origin) const {
    program.set("u_clip_from_tile", glm::mat4(glm::translate(clip_from_world, origin)));
    program.set("u_depth_from_tile", glm::vec4(view.camera.axes()[2], view.depth_of(origin)));
}

glm::vec4 Frame::window_of(const Box2& box) const {
    const glm::dvec2 size = glm::max(box.size(), 1e-6);
    return {1.0 / size, (glm::dvec2(view.anchor()) - box.min) / size};
}

void Frame::bind_wind(gl::Program& program) const {
    const WindSettings& wind = settings.wind;
    const double phase = std::fmod(wind.frequency * settings.elapsed_s, 2 * std::numbers::pi);
    program.set("u_wind", glm::vec4(glm::dvec2(direction_at(wind.bearing_deg, 0)), wind.strength, phase));
}

void Frame::draw_triangles(std::size_t count, GLenum index_type, std::size_t instances) const {
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * count), index_type, nullptr,
                            static_cast<GLsizei>(instances));
    counts.triangles += count * instances;
    ++counts.draw_calls;
}

void Frame::cover_target(bool behind_all) const {
    if (covered) {
        glEnable(GL_SCISSOR_TEST);
        for (const glm::ivec4 box : *covered) {
            glScissor(box.x, box.y, box.z, box.w);
            programs.cover_target(behind_all);
        }
        glDisable(GL_SCISSOR_TEST);
    } else {
        programs.cover_target(behind_all);
    }
    counts.whole_target_passes +=
        covered || final_pixel < 1 || glIsEnabled(GL_STENCIL_TEST) == GL_TRUE ? 0 : 1;
    ++counts.triangles;
    ++counts.draw_calls;
}

}  // namespace sunfield
