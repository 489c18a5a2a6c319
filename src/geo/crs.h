#pragma once

#include <string>

#include "geo/gdal.h"

namespace sunfield {

void release_crs(CrsHandle crs);
using Crs = Owned<CrsHandle, release_crs>;

/// From anything that names one, such as "EPSG:2056", with x east and y north. Null if it names none.
[[nodiscard]] Crs find_crs(const std::string& name);

/// Likewise, but refuses an unknown name.
[[nodiscard]] Crs parse_crs(const std::string& name, const std::string& file);

/// A copy of the CRS that a layer declares; null if it declares none, or only a placeholder.
[[nodiscard]] Crs usable_crs(CrsHandle declared);

[[nodiscard]] bool is_in_feet(CrsHandle crs);

/// Empty for one in degrees, or none.
[[nodiscard]] std::string projected_wkt(CrsHandle crs);

}  // namespace sunfield
