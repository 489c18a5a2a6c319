#pragma once

#include "core/geometry.h"

// These functions clip, subtract and simplify shapes through GEOS. They are thread-safe.

namespace sunfield {

/// Returns the part of `outline` outside all the `covers`, without the slivers that arise where the same wall
/// was drawn twice. Returns `outline` unchanged if GEOS fails.
[[nodiscard]] Footprint uncovered(const Footprint& outline, const std::vector<const Footprint*>& covers);

/// Simplifies a polygon by the Douglas-Peucker algorithm. The result is valid, and no dropped point was
/// further than `error_m` from it.
[[nodiscard]] Footprint simplified(const Polygon& polygon, double error_m);

/// Returns the parts of the polygons that lie in the box, in any unit. The polygons need not be valid, and
/// the result may not be.
[[nodiscard]] Footprint clip_areas(const Footprint& polygons, const Box2& box);
/// Returns the pieces of a polyline that lie in the box.
[[nodiscard]] std::vector<Ring> clip_line(const Ring& line, const Box2& box);

/// Returns the valid, wound polygons into which the lines cut a box.
[[nodiscard]] Footprint faces(const std::vector<Ring>& lines, const Box2& box);

}  // namespace sunfield
