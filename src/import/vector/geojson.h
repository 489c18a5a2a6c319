#pragma once

#include <functional>
#include <string>

#include "import/vector/feature_collector.h"

namespace sunfield {

/// Reads a well-formed FeatureCollection in one pass, several times faster than GDAL, which takes two. `path`
/// may be a GDAL virtual path. `on_crs` gets the name of the CRS before the first feature.
///
/// Returns false, perhaps after many rows, on meeting anything unusual: that is for GDAL to read or explain.
[[nodiscard]] bool read_plain_geojson(const std::string& path, FeatureCollector& collector,
                                      const std::function<void(const std::string&)>& on_crs);

}  // namespace sunfield
