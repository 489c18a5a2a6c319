#pragma once

#include <bitset>

#include "scene/scene.h"

namespace sunfield {

/// Masks of what hides the sky from one point. Each has a bit for every degree of azimuth and of altitude.
struct Obstructions {
    using Mask = std::array<std::bitset<90>, 360>;

    Mask solid{};  ///< The sky hidden by terrain, existing buildings, and the surface itself.
    Mask proposed{};
    Mask trees{};
};

[[nodiscard]] Obstructions obstructions_from(const Scene& scene, glm::dvec3 point, glm::dvec3 normal);

}  // namespace sunfield
