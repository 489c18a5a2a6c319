#pragma once

#include <ogr_api.h>

#include <string_view>

#include "import/features.h"
#include "sunfield/observer.h"

namespace sunfield {

/// True for the names that tables give a column of WKT.
[[nodiscard]] bool is_geometry_column(std::string_view name);

/// Takes the rows of any reader, one at a time, and keeps those that are footprints.
class FeatureCollector {
public:
    FeatureCollector(FeatureSet& set, AttributeTable& attributes, Observer& observer);

    /// A value that is itself a JSON object or an hstore is stored as its members.
    void add_attribute(std::string_view name, std::string_view value);

    /// The value of an attribute of the row being read; empty if it has none.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;

    /// Each of these ends a row. `geometry` may be null; `trouble` is why, if the reader knows.
    void end_row(std::int64_t number, OGRGeometryH geometry, std::string_view trouble = {});
    void end_row_with_wkt(std::int64_t number, std::string_view wkt);
    void discard_row();

    /// `total` is negative when the reader cannot tell.
    void expect_rows(std::int64_t total) { expected_rows_ = total; }

    void finish();

private:
    FeatureSet& set_;
    AttributeTable& attributes_;
    Observer& observer_;
    std::vector<Feature> closed_lines_;
    Tally no_polygon_;
    std::int64_t rows_ = 0;
    std::int64_t expected_rows_ = -1;
};

}  // namespace sunfield
