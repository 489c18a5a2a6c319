#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geo/gdal.h"
#include "import/vector/features.h"
#include "import/vector/osm_tags.h"
#include "sunfield/observer.h"

namespace sunfield {

/// The column whose name makes it likeliest to hold WKT, if any does.
[[nodiscard]] std::optional<std::size_t> geometry_column(const std::vector<std::string>& names);

/// The columns that hold x and y, or longitude and latitude, if there are both.
[[nodiscard]] std::optional<std::array<std::size_t, 2>> point_columns(const std::vector<std::string>& names);

/// True for what ArcGIS writes under Shape in a table of points, whose coordinates are in other columns.
[[nodiscard]] bool only_says_point(std::string_view cell);

/// Takes the rows of any reader, one at a time, and keeps those whose shape suits the subject.
class FeatureCollector {
public:
    FeatureCollector(FeatureSet& set, AttributeTable& attributes, Observer& observer,
                     Subject subject = Subject::buildings);

    [[nodiscard]] Tags tags() const { return {attributes_, attributes_.open_row()}; }

    /// A value that is itself a JSON object or an hstore is stored as its members.
    void add_attribute(std::string_view name, std::string_view value);

    /// The value of an attribute of the row being read; empty if it has none.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;

    /// Each of these ends a row. `geometry` may be null; `trouble` is why, if the reader knows.
    void end_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble = {});
    void end_row(std::int64_t number, Footprint polygons);
    void end_row_with_wkt(std::int64_t number, std::string_view wkt);
    void end_row_with_point(std::int64_t number, std::string_view x, std::string_view y);
    void discard_row();

    /// `total` is negative when the reader cannot tell.
    void expect_rows(std::int64_t total);

    /// Drops footprints that lie clear of a box as they come, so that a large file needs little memory.
    void keep_within(const std::optional<Box2>& window) { window_ = window; }

    /// Text that is not UTF-8 is refused if naming its encoding would mend it, and otherwise draws a warning.
    void set_encoding_is_known(bool is_known) { encoding_is_known_ = is_known; }

    /// The EPSG code that rows of extended WKT gave; empty if none did.
    [[nodiscard]] const std::string& srid() const { return srid_; }

    void finish();

private:
    void count_row(std::int64_t number);
    [[nodiscard]] bool is_elevation_point() const;
    void end_land_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble);
    void keep(std::int64_t number, Footprint footprint, std::vector<Feature>& list);
    [[noreturn]] void refuse_too_many() const;

    FeatureSet& set_;
    AttributeTable& attributes_;
    Observer& observer_;
    Subject subject_;
    std::vector<Feature> closed_lines_;
    std::optional<Box2> window_;
    std::string srid_;
    Tally no_polygon_;
    Tally not_utf8_;
    Tally cut_tags_;
    bool encoding_is_known_ = false;
    bool row_is_utf8_ = true;
    bool row_is_cut_ = false;
    std::size_t points_ = 0;
    std::int64_t rows_ = 0;
    std::int64_t expected_rows_ = -1;
};

}  // namespace sunfield
