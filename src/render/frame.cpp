#include "render/frame.h"

namespace sunfield {

void Frame::bind_view(gl::Program& program) const {
    glm::dmat3 origins = view.ray_origins();
    origins[2] -= view.anchor();
    program.set("u_ray_origins", glm::mat3(origins));
    program.set("u_ray_directions", glm::mat3(view.ray_directions()));
    program.set("u_pixel_size",
                glm::vec2(view.metres_per_pixel(0), view.metres_per_pixel(1) - view.metres_per_pixel(0)));
    program.set("u_tile_corner", glm::vec2(view.corner));
    program.set("u_sample", sample);
}

void Frame::cover_target() const {
    programs.cover_target();
    ++counts.triangles;
    ++counts.draw_calls;
}

}  // namespace sunfield
