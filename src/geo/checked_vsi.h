#pragma once

#include <filesystem>
#include <string>

namespace sunfield {

/// Returns the name under which GDAL is to create a file, so that every failed write reaches the GdalScope.
/// Left to themselves, several drivers ignore a full disk: GeoJSON always, and others while they close.
[[nodiscard]] std::string checked_vsi_path(const std::filesystem::path& path);

}  // namespace sunfield
