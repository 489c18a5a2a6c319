#include "render/land/ribbon_meshes.h"

#include "scene/ribbon_mesh.h"

namespace sunfield {

void RibbonMeshes::load(const Scene& scene, bool raised) {
    const RibbonMesh mesh = mesh_ribbons(scene, raised);
    origin_ = mesh.origin;
    triangles_ = mesh.indices.size() / 3;
    glBindVertexArray(layout_.name());
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
    gl::fill(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
    gl::float_attribute(0, 3, GL_FLOAT, sizeof(RibbonVertex), 0);
    gl::float_attribute(1, 3, GL_FLOAT, sizeof(RibbonVertex), offsetof(RibbonVertex, normal));
    gl::float_attribute(2, 4, GL_FLOAT, sizeof(RibbonVertex), offsetof(RibbonVertex, place));
    gl::integer_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(RibbonVertex), offsetof(RibbonVertex, code));
    glBindVertexArray(0);
}

void RibbonMeshes::draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world) const {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(layout_.name());
    frame.bind_projection(program, clip_from_world, origin_);
    frame.draw_triangles(triangles_, GL_UNSIGNED_INT);
}

}  // namespace sunfield
