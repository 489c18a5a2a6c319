#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "geo/gdal.h"
#include "import/vector/features.h"

namespace sunfield {

/// Returns GDAL's path to the file, or to the only member of an archive, if that is CityJSON. Returns nothing
/// otherwise.
[[nodiscard]] std::optional<std::string> lone_cityjson(const std::filesystem::path& path);

/// Adds a feature with a shell for each building and its parts, at the best level of detail (LOD) that each
/// has. Returns the CRS that the file names, or an empty string. Throws an InputError for a damaged or
/// oversized file.
[[nodiscard]] std::string read_cityjson(const std::string& path, FeatureSet& set, AttributeTable& attributes);

/// Scales the elevations of the set's shells by the unit that the user stated, else by that of the vertical
/// CRS, else by the unit of the plan. `crs` may be null.
void elevations_to_metres(FeatureSet& set, CrsHandle crs, const std::string& stated_unit);

}  // namespace sunfield
