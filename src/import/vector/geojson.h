#pragma once

#include <functional>
#include <string>

#include "import/vector/feature_collector.h"

namespace sunfield {

/// Reads a well-formed FeatureCollection in one pass, several times faster than GDAL, which takes two. `path`
/// may be a GDAL virtual path. `on_crs` is called with the name of the CRS before the first feature.
///
/// Returns false, perhaps after many rows, on meeting anything unusual. The caller should then let GDAL read
/// the file or explain the fault.
[[nodiscard]] bool read_plain_geojson(const std::string& path, FeatureCollector& collector,
                                      const std::function<void(const std::string&)>& on_crs);

}  // namespace sunfield
