#pragma once

#include "core/geometry.h"

// Cutting shapes with each other, through GEOS. Safe on any number of threads.

namespace sunfield {

/// What `covers` leave of `outline`, less the slivers that come of drawing the same wall twice.
[[nodiscard]] Footprint uncovered(const Footprint& outline, const std::vector<const Footprint*>& covers);

/// Valid, with fewer points, none of which was further than that from what is left.
[[nodiscard]] Footprint simplified(const Polygon& polygon, double error_m);

/// What lies in the box, in any unit. The polygons need not be valid, and may not come out so.
[[nodiscard]] Footprint clip_areas(const Footprint& polygons, const Box2& box);
[[nodiscard]] std::vector<Ring> clip_line(const Ring& line, const Box2& box);

/// The valid, wound pieces that lines cut a box into.
[[nodiscard]] Footprint faces(const std::vector<Ring>& lines, const Box2& box);

}  // namespace sunfield
