#pragma once

#include <functional>
#include <string>

#include "import/vector/feature_collector.h"

namespace sunfield {

/// Tells whether one of a file's first lines is a header with a column of WKT. `path` may be a GDAL virtual
/// path.
[[nodiscard]] bool is_footprint_table(const std::string& path);

/// Tells whether one of a file's first lines is a header with a column of WKT or two columns of coordinates.
[[nodiscard]] bool is_feature_table(const std::string& path);

struct Table {
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> rows;  ///< The rows that are not blank, each as long as `names`.
    char separator = ',';
};

/// Reads a delimited text table whose header `is_header` accepts. The result has no names if there is no such
/// header. Throws InputError, naming `file`, for a row that does not line up with the header.
[[nodiscard]] Table read_table(const std::string& path, const std::string& file,
                               const std::function<bool(const std::vector<std::string>&)>& is_header);

/// Reads the rows below a header of footprints or points. GDAL's own driver is not used, because it takes a
/// title for the header and drops surplus cells, which turns an unquoted 12,5 into 12.
void read_footprint_table(const std::string& path, FeatureSet& set, FeatureCollector& collector);

}  // namespace sunfield
