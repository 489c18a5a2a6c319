#pragma once

#include <optional>

#include "geo/crs.h"
#include "import/vector/features.h"
#include "settings/settings.h"

namespace sunfield {

/// Tells whether the set's coordinates can be in `crs`. They cannot if it is null, or is in degrees while
/// most of them are out of range.
[[nodiscard]] bool fits(CrsHandle crs, const FeatureSet& set);

/// Returns a box that contains the circle, in `crs`, or in degrees if that is null. Returns nothing where no
/// simple box does, as near a pole or across the antimeridian.
[[nodiscard]] std::optional<Box2> box_around(const Circle& circle, CrsHandle crs);

/// Does the same for a box of longitude and latitude.
[[nodiscard]] std::optional<Box2> box_around(const Box2& degrees, CrsHandle crs);

/// Turns the set's coordinates into longitude and latitude, which they must already be if `crs` is null.
/// Skips the odd feature that has no place on Earth, and refuses a set where most have none.
void to_lon_lat(FeatureSet& set, CrsHandle crs);

}  // namespace sunfield
