#pragma once

#include "core/geometry.h"

namespace sunfield {

/// Tells whether the segment from `a` to `b` crosses that from `c` to `d`. Segments that only touch do not.
[[nodiscard]] inline bool segments_cross(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, glm::dvec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

/// Returns the length of a polygon's outline and of its holes' together.
[[nodiscard]] inline double perimeter(const Polygon& polygon) {
    double length = 0;
    for (const Ring& ring : polygon) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            length += glm::distance(ring[i], ring[(i + 1) % ring.size()]);
        }
    }
    return length;
}

}  // namespace sunfield
