#pragma once

#include "core/cells.h"

namespace sunfield {

/// The largest distance in a distance field. It also stands in where there is no edge to measure from.
inline constexpr float far_m = 1e4F;

/// Turns a grid into a signed distance field: each value keeps its sign, and becomes the distance in metres
/// to the nearest place where the values pass through zero. The method is Danielsson's, "Euclidean distance
/// mapping" (1980).
void to_signed_distance(Grid<float>& field);

}  // namespace sunfield
