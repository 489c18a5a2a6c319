#pragma once

#include "core/geometry.h"

namespace sunfield {

/// Anticlockwise, with no collinear points.
[[nodiscard]] Ring convex_hull(std::vector<glm::dvec2> points);

struct TurnedBox {
    glm::dvec2 centre{0};
    glm::dvec2 along{1, 0};  ///< A unit vector.
    glm::dvec2 half{0};      ///< Of its size along that, and across it.

    [[nodiscard]] glm::dvec2 across() const { return {-along.y, along.x}; }
};

[[nodiscard]] TurnedBox box_along(const Ring& ring, glm::dvec2 along);

/// The one of least area, with `along` its longer side. It takes the square of the hull's size.
[[nodiscard]] TurnedBox tightest_box(const Ring& ring);

}  // namespace sunfield
