#pragma once

#include <vector>

#include "import/land/land.h"

namespace sunfield {

/// The part of `box` that lies to the right of the coast, as valid and wound polygons. The lines may come in
/// any order. Where the coast breaks off inside the box, it is led on to the nearest loose end or border.
[[nodiscard]] Footprint sea_within(std::vector<Line> coast, const Box2& box);

/// The coast along which a grid passes through zero, with the positive side as the sea.
[[nodiscard]] std::vector<Line> trace_coast(const Grid<float>& seaward);

}  // namespace sunfield
