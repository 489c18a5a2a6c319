#pragma once

#include <optional>
#include <string>

#include "import/features.h"
#include "import/gdal.h"
#include "settings/settings.h"

namespace sunfield {

void release_crs(CrsHandle crs);
using Crs = Owned<CrsHandle, release_crs>;

/// From anything that names one, such as "EPSG:2056", with x east and y north. Null if it names none.
[[nodiscard]] Crs find_crs(const std::string& name);

/// Likewise, but refuses an unknown name.
[[nodiscard]] Crs parse_crs(const std::string& name, const std::string& file);

/// A copy of the CRS that a layer declares; null if it declares none, or only a placeholder.
[[nodiscard]] Crs usable_crs(CrsHandle declared);

/// False if `crs` is absent, or is in degrees while most coordinates cannot be.
[[nodiscard]] bool fits(CrsHandle crs, const FeatureSet& set);

[[nodiscard]] bool is_in_feet(CrsHandle crs);

/// Empty for one in degrees, or none.
[[nodiscard]] std::string projected_wkt(CrsHandle crs);

/// A box that holds the circle, in `crs` or else in degrees; nothing where no simple box does.
[[nodiscard]] std::optional<Box2> box_around(const Circle& circle, CrsHandle crs);

/// Turns the set's coordinates into longitude and latitude, which they must already be if `crs` is null.
/// Skips the odd feature that has no place on Earth, and refuses a set where most have none.
void to_lon_lat(FeatureSet& set, CrsHandle crs);

}  // namespace sunfield
