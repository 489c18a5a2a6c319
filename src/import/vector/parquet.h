#pragma once

#include <optional>

#include "geo/reader_program.h"
#include "import/vector/feature_collector.h"
#include "settings/settings.h"
#include "sunfield/input.h"

namespace sunfield {

[[nodiscard]] bool is_parquet(const Input& input);

/// The rows of a GeoParquet file, or of a plain Parquet file with a column of WKB, as Arrow has read them.
class ParquetRows {
public:
    /// Runs Arrow. Rows whose column bbox lies outside `around` are left out.
    ParquetRows(const Input& input, const std::optional<Circle>& around, Observer& observer);

    /// Gives the rows to the collector. It needs a GdalScope.
    void read(FeatureCollector& collector, const OnCrs& on_crs) const;

private:
    ReaderRun run_;
};

}  // namespace sunfield
