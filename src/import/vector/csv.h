#pragma once

#include <functional>
#include <string>

#include "import/vector/feature_collector.h"

namespace sunfield {

/// True if one of the first lines is a header with a column of WKT. `path` may be a GDAL virtual path.
[[nodiscard]] bool is_footprint_table(const std::string& path);

/// Likewise, but two columns of coordinates will do as well.
[[nodiscard]] bool is_feature_table(const std::string& path);

struct Table {
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> rows;  ///< Each as long as `names`, and none blank.
    char separator = ',';
};

/// Reads any table whose header `is_header` accepts. It has no names if there is no such header.
[[nodiscard]] Table read_table(const std::string& path, const std::string& file,
                               const std::function<bool(const std::vector<std::string>&)>& is_header);

/// Reads the rows below a header of footprints or points. GDAL's own driver is not used, because it takes a
/// title for the header and drops surplus cells, which turns an unquoted 12,5 into 12.
void read_footprint_table(const std::string& path, FeatureSet& set, FeatureCollector& collector);

}  // namespace sunfield
