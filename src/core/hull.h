#pragma once

#include "core/geometry.h"

namespace sunfield {

/// Returns the convex hull of the points, anticlockwise and with no collinear points.
[[nodiscard]] Ring convex_hull(std::vector<glm::dvec2> points);

/// An oriented bounding box: a rectangle at any angle in the plan.
struct TurnedBox {
    glm::dvec2 centre{0};
    glm::dvec2 along{1, 0};  ///< The unit vector along the box's first axis.
    glm::dvec2 half{0};      ///< Half of the box's size: x in the direction `along`, and y across it.

    [[nodiscard]] glm::dvec2 across() const { return {-along.y, along.x}; }
};

/// Returns the smallest box around a ring that has the unit vector `along` as its first axis.
[[nodiscard]] TurnedBox box_along(const Ring& ring, glm::dvec2 along);

/// Returns the minimum-area box around a ring, with `along` on its longer side. The time is quadratic in the
/// number of points on the convex hull.
[[nodiscard]] TurnedBox tightest_box(const Ring& ring);

}  // namespace sunfield
