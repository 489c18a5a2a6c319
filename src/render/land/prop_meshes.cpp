#include "render/land/prop_meshes.h"

#include <algorithm>

#include "render/instances.h"

namespace sunfield {
namespace {

/// A prop has its fine model once it is this many pixels thick.
constexpr double fine_pixels = 14;

double middle_of(glm::vec3 size) {
    return std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
}

/// Returns how near to the camera a prop is left out, because it would block the view.
double personal_space_m(PropKind kind) {
    const bool can_move = kind == PropKind::car || kind == PropKind::van || kind == PropKind::person;
    return can_move ? 12 : kind == PropKind::lamp ? 7 : 0;
}

}  // namespace

PropMeshes::PropMeshes(const Scene& scene) : models_(scene.prop_groups.empty() ? 0 : kinds) {
    for (std::size_t kind = 0; kind < models_.size(); ++kind) {
        const PropModel made = make_prop(static_cast<PropKind>(kind));
        Model& model = models_[kind];
        model.triangles = {made.coarse_indices / 3, made.indices.size() / 3};
        model.boldness = made.boldness;
        glBindVertexArray(model.layout.name());
        gl::fill(GL_ELEMENT_ARRAY_BUFFER, model.indices, made.indices);
        gl::fill(GL_ARRAY_BUFFER, model.vertices, made.vertices);
        gl::float_attribute(0, 3, GL_FLOAT, sizeof(PropVertex), 0);
        gl::float_attribute(1, 4, GL_BYTE, sizeof(PropVertex), offsetof(PropVertex, normal_stuff));
        gl::float_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(PropVertex), offsetof(PropVertex, color));
        glBindVertexArray(0);
    }
}

void PropMeshes::draw(const Frame& frame, gl::Program& program, const Viewer& viewer) const {
    const Frustum frustum = frustum_within(viewer.clip_from_world, viewer.needed);
    const View& view = frame.view;
    const glm::dvec3 eye = view.camera.eye;
    const double at_eye_m = view.metres_per_pixel(0);
    const double growth = view.metres_per_pixel(1) - at_eye_m;
    std::array<std::array<std::vector<glm::vec4>, 2>, kinds> batches;
    for (const PropGroup& group : frame.scene.prop_groups) {
        if (!frustum.may_show(group.bounds)) {
            continue;
        }
        for (const Prop& prop : group.props) {
            const auto kind = static_cast<std::size_t>(prop.kind);
            const glm::dvec3 foot = group.origin + glm::dvec3(prop.foot);
            const double range_m = glm::distance(foot, eye);
            const double pixels =
                middle_of(prop.size) / std::max(at_eye_m + growth * range_m, viewer.texel_m);
            const glm::dvec3 reach(std::max(prop.size.x, prop.size.y) / 2 +
                                   std::abs(prop.slope) * prop.size.x);
            if (pixels * models_[kind].boldness < viewer.least_pixels ||
                range_m < personal_space_m(prop.kind) ||
                (prop.building != Prop::no_owner && !viewer.wants_parts_of_buildings) ||
                !frustum.may_show({foot - reach, foot + reach + glm::dvec3(0, 0, prop.size.z)})) {
                continue;
            }
            const double least_fine = prop.kind == PropKind::hedge || prop.kind == PropKind::shrub
                                          ? 2.5 * fine_pixels
                                          : fine_pixels;
            std::vector<glm::vec4>& batch = batches.at(kind).at(pixels > least_fine ? 1 : 0);
            batch.emplace_back(foot - view.anchor(), prop.heading);
            batch.emplace_back(prop.size, prop.slope);
            batch.emplace_back(prop.color.linear(), prop.building);
        }
    }
    frame.bind_projection(program, viewer.clip_from_world, view.anchor());
    program.set("u_anchor", glm::vec2(glm::mod(glm::dvec2(view.anchor()), 1024.0)));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    for (std::size_t kind = 0; kind < models_.size(); ++kind) {
        for (const std::size_t detail : {1, 0}) {
            if (const std::vector<glm::vec4>& batch = batches.at(kind).at(detail); !batch.empty()) {
                glBindVertexArray(models_[kind].layout.name());
                set_instances(instances_, batch, 3, 3);
                frame.draw_triangles(models_[kind].triangles.at(detail), GL_UNSIGNED_SHORT, batch.size() / 3);
            }
        }
    }
}

}  // namespace sunfield
