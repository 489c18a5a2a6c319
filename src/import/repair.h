#pragma once

#include <cstdint>

#include "core/geometry.h"

// Polygon repair and set operations, through GEOS. Coordinates are metres. Safe on any number of threads.

namespace sunfield {

/// Most places where the rings of one polygon may cross. The time that a repair takes grows with its square.
inline constexpr std::size_t max_crossings = 200;

enum class Repair : std::uint8_t {
    not_needed,
    done,
    too_tangled,  ///< Over `max_crossings`. The footprint is left empty.
};

/// Makes a footprint valid and wound, without repeated or collinear points; it comes out empty if it has no
/// area. A ring that crosses itself keeps every lobe, a ring inside a hole becomes an island, and polygons
/// that overlap are merged.
Repair repair(Footprint& footprint);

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
