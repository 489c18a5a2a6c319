#pragma once

#include "core/geometry.h"

// Polygon repair and set operations, through GEOS. Coordinates are metres. Safe on any number of threads.

namespace sunfield {

/// Makes a footprint valid and wound, without repeated or collinear points; it comes out empty if it has no
/// area. A ring that crosses itself keeps every lobe, a ring inside a hole becomes an island, and polygons
/// that overlap are merged. Returns true if it took one of those repairs.
bool repair(Footprint& footprint);

/// What `covers` leave of `outline`, less the slivers that come of drawing the same wall twice.
[[nodiscard]] Footprint uncovered(const Footprint& outline, const std::vector<const Footprint*>& covers);

}  // namespace sunfield
