#pragma once

#include <optional>

#include "scene/scene.h"

namespace sunfield {

struct Hit {
    glm::dvec3 point{0};
    std::optional<std::size_t> building;  ///< Empty if the ray hit the ground or water.
    glm::dvec3 normal{0, 0, 1};  ///< The normal of a building's face, on the side of the ray's origin.
};

/// Returns where a ray first hits a building or the ground within `reach_m`. Trees and grass are ignored.
[[nodiscard]] std::optional<Hit> pick(const Scene& scene, glm::dvec3 from, glm::dvec3 direction,
                                      double reach_m = 3e5);

/// Returns the box around a building with all its parts. It is empty if none of them is drawn.
[[nodiscard]] Box3 building_bounds(const Scene& scene, std::size_t building);

[[nodiscard]] bool is_water(const Landscape& land, glm::dvec2 place);

}  // namespace sunfield
