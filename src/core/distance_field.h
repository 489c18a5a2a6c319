#pragma once

#include "core/cells.h"

namespace sunfield {

/// Stands for the distance where there is no edge to measure it from.
inline constexpr float far_m = 1e4F;

/// Replaces each value by its distance, in metres and with the same sign, from where the values pass through
/// zero. After Danielsson, "Euclidean distance mapping" (1980).
void to_signed_distance(Grid<float>& field);

}  // namespace sunfield
