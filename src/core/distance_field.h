#pragma once

#include "core/cells.h"

namespace sunfield {

/// Stands for the distance where there is no edge to measure it from.
inline constexpr float far_m = 1e4F;

/// A grid of the same cells as `like`.
template <class Value, class Other>
[[nodiscard]] Grid<Value> grid_like(const Grid<Other>& like, Value fill) {
    return mapped(like, [fill](const Other&) { return fill; });
}

/// Replaces each value by its distance, in metres and with the same sign, from where the values pass through
/// zero. After Danielsson, "Euclidean distance mapping" (1980).
void to_signed_distance(Grid<float>& field);

/// Close to a Gaussian blur with a standard deviation of `radius` cells.
void blur(Grid<float>& field, int radius);

}  // namespace sunfield
