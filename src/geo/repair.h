#pragma once

#include <cstdint>

#include "core/geometry.h"

// These functions repair polygons through GEOS. Coordinates are in metres. They are thread-safe.

namespace sunfield {

/// A point closer than this to a line counts as lying on it.
inline constexpr double drawing_tolerance_m = 0.001;

/// The largest number of crossings that the rings of one polygon may have. The time that a repair takes grows
/// with the square of their number.
inline constexpr std::size_t max_crossings = 200;

enum class Repair : std::uint8_t {
    not_needed,
    done,
    too_tangled,  ///< A polygon has over `max_crossings`. The footprint is left empty.
};

/// Makes a footprint valid and wound, without repeated or collinear points; it comes out empty if it has no
/// area. A ring that crosses itself keeps every lobe, a ring inside a hole becomes an island, and polygons
/// that overlap are merged.
Repair repair(Footprint& footprint);

/// Turns outer rings anticlockwise and holes clockwise, and drops polygons of next to no area.
void wind(Footprint& footprint);

}  // namespace sunfield
