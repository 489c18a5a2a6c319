#pragma once

#include <filesystem>

#include "study/result.h"

namespace sunfield {

/// Writes the ground and the roofs as a GeoTIFF in the site's projection, whole or not at all. It has a band
/// for each column of numbers, of which the one that colours the pictures comes first. A cell has the value
/// of the sensor at its centre, else of a small roof within it, else none.
void write_result_raster(const std::filesystem::path& path, const StudyResult& result, LatLon origin);

}  // namespace sunfield
