#pragma once

#include <string>

#include "import/feature_collector.h"

namespace sunfield {

/// True if one of the first lines is a header with a column of WKT. `path` may be a GDAL virtual path.
[[nodiscard]] bool is_footprint_table(const std::string& path);

/// Likewise, but two columns of coordinates will do as well.
[[nodiscard]] bool is_feature_table(const std::string& path);

/// Reads the rows below that header. GDAL's own driver is not used, because it takes a title for the header
/// and drops surplus cells, which turns an unquoted 12,5 into 12.
void read_footprint_table(const std::string& path, FeatureSet& set, FeatureCollector& collector);

}  // namespace sunfield
