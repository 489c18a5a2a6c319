#pragma once

#include "core/hull.h"
#include "site/appearance.h"

// These functions decide how a roof lies on its footprint, which determines both its height and its faces.

namespace sunfield {

/// An outline with more corners than this gets a flat roof.
inline constexpr std::size_t most_roof_corners = 2000;

/// Returns the oriented box around an outline, with `along` in the direction of the ridge.
[[nodiscard]] TurnedBox ridge_box(const Ring& ring, const Roof& roof);

/// Tells whether a polygon fills enough of its box to be roofed as a rectangle.
[[nodiscard]] bool is_boxy(const Polygon& polygon, const TurnedBox& box);

}  // namespace sunfield
