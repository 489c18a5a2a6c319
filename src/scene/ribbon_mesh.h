#pragma once

#include <span>

#include "scene/scene.h"

namespace sunfield {

/// The shaders have the same numbers.
enum class RibbonPart : std::uint8_t { surface, concrete, masonry, grass };

struct RibbonVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4
        place;  ///< The metres to the left of the centre line and along it, the half width, and the verge.
    glm::u8vec4 code;  ///< The `RibbonPart`, the `Paving`, the `Marking` and the number of lanes.
};

struct RibbonMesh {
    glm::dvec3 origin{0};  ///< What the positions are measured from.
    std::vector<RibbonVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Returns the triangles of either the ribbons that stand above the ground, or those that are paint on it.
[[nodiscard]] RibbonMesh mesh_ribbons(const Scene& scene, bool raised);

/// Returns three corners for each triangle of the raised ribbons.
[[nodiscard]] std::vector<glm::vec3> raised_triangles(const Scene& scene);

}  // namespace sunfield
