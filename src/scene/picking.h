#pragma once

#include <optional>

#include "scene/scene.h"

namespace sunfield {

struct Hit {
    glm::dvec3 point{0};
    std::optional<std::size_t> building;  ///< With none, it is the ground or its water.
    glm::dvec3 normal{0, 0, 1};           ///< Of a building's face, toward the ray's start.
};

/// The first building or ground within `reach_m` along a ray. Trees and grass let it through.
[[nodiscard]] std::optional<Hit> pick(const Scene& scene, glm::dvec3 from, glm::dvec3 direction,
                                      double reach_m = 3e5);

[[nodiscard]] bool is_water(const Landscape& land, glm::dvec2 place);

}  // namespace sunfield
