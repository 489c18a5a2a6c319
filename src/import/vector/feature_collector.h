#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geo/gdal.h"
#include "import/vector/features.h"
#include "import/vector/osm_tags.h"
#include "import/vector/solids.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Returns the index of the column whose name makes it likeliest to hold WKT, or nothing if no name suggests
/// that.
[[nodiscard]] std::optional<std::size_t> geometry_column(const std::vector<std::string>& names);

/// Returns the indices of the columns that hold x and y, or longitude and latitude, if both are there.
[[nodiscard]] std::optional<std::array<std::size_t, 2>> point_columns(const std::vector<std::string>& names);

/// Tells whether a cell is the word "Point" without coordinates, which ArcGIS writes under Shape in a table
/// whose coordinates are in other columns.
[[nodiscard]] bool only_says_point(std::string_view cell);

/// A reader calls this with the name of its file's CRS, before the first row that is in it.
using OnCrs = std::function<void(const std::string& name)>;

/// Takes the rows of any reader, one at a time, and keeps those whose shape suits the subject.
class FeatureCollector {
public:
    FeatureCollector(FeatureSet& set, AttributeTable& attributes, Observer& observer,
                     Subject subject = Subject::buildings);

    [[nodiscard]] Tags tags() const { return {attributes_, attributes_.open_row()}; }

    /// Adds an attribute to the row being read. A value that is itself a JSON object or an hstore is stored
    /// as its members.
    void add_attribute(std::string_view name, std::string_view value);

    /// Returns the value of an attribute of the row being read, or an empty string if it has none.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;

    /// Each of these functions ends the row being read. `geometry` may be null, in which case `trouble` gives
    /// the reason if the reader knows it.
    void end_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble = {});
    void end_row(std::int64_t number, Footprint polygons);
    void end_row_with_shell(std::int64_t number, Shell shell);
    void end_row_with_faces(std::int64_t number, std::vector<SpaceFace> faces);
    void end_row_with_wkt(std::int64_t number, std::string_view wkt);
    void end_row_with_point(std::int64_t number, std::string_view x, std::string_view y);
    void discard_row();

    /// Sets the number of rows to expect, for reporting progress. `total` is negative if the reader cannot
    /// tell. Throws InputError if it is over `max_features` and no window is set.
    void expect_rows(std::int64_t total);

    /// Makes the collector drop footprints outside `window` as they arrive, so that a large file needs little
    /// memory.
    void keep_within(const std::optional<Box2>& window) { window_ = window; }

    /// Makes the collector take a building's shape from the z of its geometry, where that is a solid. In a
    /// drawing, a solid may be only a piece of a building.
    enum class Solids : std::uint8_t { flattened, taken, taken_as_pieces };
    void set_solids(Solids solids) { solids_ = solids; }
    [[nodiscard]] Solids solids() const { return solids_; }

    /// Sets how text that is not UTF-8 is treated. It draws a warning if the encoding is known, and is
    /// otherwise refused, since naming the encoding would mend it.
    void set_encoding_is_known(bool is_known) { encoding_is_known_ = is_known; }

    /// Returns the EPSG code that rows of extended WKT (EWKT) gave, or an empty string if none did.
    [[nodiscard]] const std::string& srid() const { return srid_; }

    /// These are for a reader whose features are not plain footprints, and which therefore adds them itself.
    [[nodiscard]] FeatureSet& set() { return set_; }
    [[nodiscard]] AttributeTable& attributes() { return attributes_; }

    /// Completes the set and adds its warnings. Call it once, after the last row.
    void finish();

private:
    void count_row(std::int64_t number);
    [[nodiscard]] bool is_elevation_point() const;
    bool end_row_in_space(std::int64_t number, GeometryHandle geometry);
    [[nodiscard]] bool is_in_window(const Footprint& footprint) const;
    void end_land_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble);
    bool keep(std::int64_t number, Footprint footprint, std::vector<Feature>& list);
    void keep_shell(std::int64_t number, Shell shell);
    void keep_faces(std::int64_t number, std::vector<SpaceFace> faces);
    [[noreturn]] void refuse_too_many() const;

    FeatureSet& set_;
    AttributeTable& attributes_;
    Observer& observer_;
    Subject subject_;
    std::vector<Feature> closed_lines_;
    Solids solids_ = Solids::flattened;
    std::vector<LooseFaces> loose_;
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
