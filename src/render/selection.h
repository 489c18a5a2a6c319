#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace sunfield {

/// Rings that spread over water from one place.
struct Ripple {
    static constexpr std::size_t most = 4;

    glm::dvec2 place{0};
    double reach_m = 1;  ///< How far they get.
    double age = 0;      ///< From 0, to 1 when they have died away.
};

/// What a person has pointed at in a viewer.
struct Selection {
    std::optional<std::size_t> building;
    std::vector<Ripple> ripples;
};

}  // namespace sunfield
