#pragma once

#include <span>

#include "core/geometry.h"

// These functions work on convex rings that run anticlockwise. An empty ring has no area.

namespace sunfield {

/// Returns the part of the ring where `height`, a linear function of the place, is not negative (Sutherland
/// and Hodgman, 1974).
[[nodiscard]] Ring clip_convex(const Ring& ring, const auto& height) {
    Ring kept;
    kept.reserve(ring.size() + 1);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 from = ring[i];
        const glm::dvec2 to = ring[(i + 1) % ring.size()];
        const double at_from = height(from);
        const double at_to = height(to);
        if (at_from >= 0) {
            kept.push_back(from);
        }
        if ((at_from > 0 && at_to < 0) || (at_from < 0 && at_to > 0)) {
            kept.push_back(from + (to - from) * (at_from / (at_from - at_to)));
        }
    }
    return kept.size() < 3 ? Ring() : kept;
}

/// Returns the part of the ring whose coordinate on that axis lies from `low` to `high`.
[[nodiscard]] Ring clip_to_strip(const Ring& ring, int axis, double low, double high);

/// Returns what two rings have in common.
[[nodiscard]] Ring convex_intersection(Ring ring, const Ring& other);

/// Returns convex pieces that make up what the `covers` leave of the ring.
[[nodiscard]] std::vector<Ring> convex_difference(const Ring& ring, std::span<const Ring> covers);

}  // namespace sunfield
