#pragma once

#include <string>

#include "geo/gdal.h"

namespace sunfield {

void release_crs(CrsHandle crs);
using Crs = Owned<CrsHandle, release_crs>;

/// Returns the CRS that a name such as "EPSG:2056" or a bare EPSG code stands for, with x east and y north.
/// Returns null unless it names a geographic or projected CRS.
[[nodiscard]] Crs find_crs(const std::string& name);

/// Returns the CRS as `find_crs` does, but throws InputError, naming `file`, for an unknown name.
[[nodiscard]] Crs parse_crs(const std::string& name, const std::string& file);

/// Returns a copy of the CRS that a layer declares, or null if it declares none or only a placeholder.
[[nodiscard]] Crs usable_crs(CrsHandle declared);

[[nodiscard]] bool is_in_feet(CrsHandle crs);

/// Returns a projected CRS as WKT2, or an empty string if `crs` is null or not projected.
[[nodiscard]] std::string projected_wkt(CrsHandle crs);

}  // namespace sunfield
