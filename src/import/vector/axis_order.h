#pragma once

#include "geo/gdal.h"
#include "import/vector/features.h"

namespace sunfield {

/// Tells whether a city model has north first. It goes by where the CRS is used, then by which way the walls
/// face, and then by what the format prescribes. Warns if the last two disagree. `crs` may be null.
[[nodiscard]] bool has_north_first(FeatureSet& set, CrsHandle crs);

}  // namespace sunfield
