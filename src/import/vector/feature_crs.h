#pragma once

#include <optional>

#include "geo/crs.h"
#include "import/vector/features.h"
#include "settings/settings.h"

namespace sunfield {

/// False if `crs` is absent, or is in degrees while most coordinates cannot be.
[[nodiscard]] bool fits(CrsHandle crs, const FeatureSet& set);

/// A box that holds the circle, in `crs` or else in degrees; nothing where no simple box does.
[[nodiscard]] std::optional<Box2> box_around(const Circle& circle, CrsHandle crs);

/// Turns the set's coordinates into longitude and latitude, which they must already be if `crs` is null.
/// Skips the odd feature that has no place on Earth, and refuses a set where most have none.
void to_lon_lat(FeatureSet& set, CrsHandle crs);

}  // namespace sunfield
