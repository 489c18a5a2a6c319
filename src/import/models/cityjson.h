#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "geo/gdal.h"
#include "import/vector/features.h"

namespace sunfield {

/// GDAL's path to the file, or to the one member of an archive, if that is CityJSON.
[[nodiscard]] std::optional<std::string> lone_cityjson(const std::filesystem::path& path);

/// Adds a feature with a shell for each building, with its parts, at the best level of detail that each has.
/// Returns the CRS that the file names, if any.
[[nodiscard]] std::string read_cityjson(const std::string& path, FeatureSet& set, AttributeTable& attributes);

/// Scales the elevations of the set's shells by the unit that the user stated, else by that of the vertical
/// CRS, else by the unit of the plan. `crs` may be null.
void elevations_to_metres(FeatureSet& set, CrsHandle crs, const std::string& stated_unit);

}  // namespace sunfield
