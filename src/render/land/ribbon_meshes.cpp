#include "render/land/ribbon_meshes.h"

#include <glm/ext/matrix_transform.hpp>

#include "scene/ribbon_mesh.h"

namespace sunfield {

void RibbonMeshes::load(const Scene& scene, bool raised) {
    const RibbonMesh mesh = mesh_ribbons(scene, raised);
    origin_ = mesh.origin;
    triangles_ = mesh.indices.size() / 3;
    bounds_ = {};
    std::ranges::for_each(mesh.vertices, [&](const RibbonVertex& vertex) {
        bounds_.add(origin_ + glm::dvec3(vertex.position));
    });
    if (gl::is_software(gl::driver_name())) {
        triangle_culler_.emplace(mesh.vertices, mesh.indices);
    }
    glBindVertexArray(layout_.name());
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
    gl::fill(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
    gl::float_attribute(0, 3, GL_FLOAT, sizeof(RibbonVertex), 0);
    gl::float_attribute(1, 3, GL_FLOAT, sizeof(RibbonVertex), offsetof(RibbonVertex, normal));
    gl::float_attribute(2, 4, GL_FLOAT, sizeof(RibbonVertex), offsetof(RibbonVertex, place));
    gl::integer_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(RibbonVertex), offsetof(RibbonVertex, code));
    glBindVertexArray(0);
}

void RibbonMeshes::draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world,
                        glm::ivec2 size, const Box2& needed) const {
    if (needed.empty() || !frustum_within(clip_from_world, needed).may_show(bounds_)) {
        return;
    }
    glDisable(GL_CULL_FACE);
    glBindVertexArray(layout_.name());
    frame.bind_projection(program, clip_from_world, origin_);
    std::size_t triangles = triangles_;
    if (triangle_culler_ && frame.settings.render.cull.value_or(true)) {
        std::vector<std::uint32_t> kept;
        triangle_culler_->cull({glm::translate(clip_from_world, origin_), size, needed, false}, 0,
                               3 * triangles_, kept);
        gl::fill(GL_ELEMENT_ARRAY_BUFFER, kept_indices_, kept);
        triangles = kept.size() / 3;
    } else {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    }
    frame.draw_triangles(triangles, GL_UNSIGNED_INT);
}

}  // namespace sunfield
