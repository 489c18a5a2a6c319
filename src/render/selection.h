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
    double reach_m = 1;  ///< The radius that the rings spread to.
    double age = 0;      ///< Runs from 0 at the start to 1 when the rings have died away.
};

/// What the user has clicked on in a viewer.
struct Selection {
    std::optional<std::size_t> building;
    std::vector<Ripple> ripples;
};

}  // namespace sunfield
