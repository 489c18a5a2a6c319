#pragma once

#include <bitset>

#include "scene/scene.h"

namespace sunfield {

/// What hides the sky from one point: for each degree of azimuth, a bit for each degree of altitude.
struct Obstructions {
    using Mask = std::array<std::bitset<90>, 360>;

    Mask solid{};  ///< Terrain, buildings, and the back of the surface itself.
    Mask proposed{};
    Mask trees{};
};

[[nodiscard]] Obstructions obstructions_from(const Scene& scene, glm::dvec3 point, glm::dvec3 normal);

}  // namespace sunfield
