#pragma once

#include <vector>

#include "import/land/land.h"

namespace sunfield {

/// Returns the part of `box` that lies to the right of the coast, as valid and wound polygons. The lines may
/// come in any order. Where the coast breaks off inside the box, it is extended to the nearest loose end or
/// border.
[[nodiscard]] Footprint sea_within(std::vector<Line> coast, const Box2& box);

/// Traces the zero contour of a grid by marching squares, and returns it as a coast with the sea on the
/// positive side.
[[nodiscard]] std::vector<Line> trace_coast(const Grid<float>& seaward);

}  // namespace sunfield
