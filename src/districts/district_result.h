#pragma once

#include "districts/record_folder.h"
#include "export/results/result_raster.h"
#include "export/results/result_tables.h"

// These types are the form in which a district's results wait to be merged.

namespace sunfield {

/// What the merge has to know of a column before it reads any rows.
struct ColumnSketch {
    std::string name;
    bool is_users = false;
    bool is_number = false;
    bool has_fractions = false;
    int decimals = -1;  ///< The decimals with which its numbers are printed, or -1 if it is stored as text.

    void serialize(auto& archive) { archive(name, is_users, is_number, has_fractions, decimals); }
};

struct TableSketch {
    std::size_t rows = 0;
    std::vector<ColumnSketch> columns;

    void serialize(auto& archive) { archive(rows, columns); }
};

void serialize(auto& archive, RasterBand& band) {
    archive(band.name, band.unit, band.metadata);
}

/// All of a district's results that do not grow with its sensors.
struct DistrictSummary {
    std::string place;  ///< The latitude and longitude of its middle, for messages.
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
    Totals totals;  ///< The study's own totals, and the counts that are named in `district_counts`.
    /// The names of a few of the buildings that each of those counts is of.
    std::map<std::string, std::vector<std::string>> examples;
    std::string description;
    std::vector<RasterBand> bands;
    std::set<TileIndex> tiles;
    std::map<SubjectKind, TableSketch> tables;
    bool lists_buildings =
        false;  ///< Whether the main table is that of the buildings, and not of the sensors.

    void serialize(auto& archive) {
        archive(place, notes, warnings, totals, examples, description, bands, tiles, tables, lists_buildings);
    }
};

namespace district_counts {
inline constexpr const char* cut_buildings = "buildings that the area cuts";
inline constexpr const char* unmeasured_buildings = "buildings with no sensor";
inline constexpr std::size_t most_examples = 8;
[[nodiscard]] std::string sensors_on(Surface surface);
}  // namespace district_counts

/// The values that one district gives to one tile of the raster.
struct TilePiece {
    std::vector<std::uint16_t> pixels;
    /// Where two districts give a pixel, the value with the lower number here counts. As in a whole site,
    /// that is the one at the cell's centre, else the westernmost.
    std::vector<float> precedence;
    std::vector<float> values;  ///< The values, band after band.

    void serialize(auto& archive) { archive(pixels, precedence, values); }
};

/// Returns a district's results as the records of its file. `summary` has the messages so far, and `result`
/// is null if the district has no sensor. The sensors' table, which is by far the largest, is stored only on
/// request.
[[nodiscard]] Records pack_district(DistrictSummary summary, const StudyResult* result,
                                    const LoadedScene& loaded, const Region& city, bool with_sensor_table);

/// Reads back what `pack_district` made.
class DistrictFile {
public:
    /// `folder` must outlive this object, and its file must have no fault.
    DistrictFile(const RecordFolder& folder, std::string name);

    [[nodiscard]] const DistrictSummary& summary() const { return summary_; }
    [[nodiscard]] TilePiece piece_of(TileIndex tile) const;

    /// Returns a table that the summary lists. It holds its own data.
    [[nodiscard]] FileTable table(SubjectKind kind) const;

    /// Returns the figure by which the study ranks buildings, with the index of each building that has a
    /// rank.
    [[nodiscard]] std::vector<std::pair<float, std::uint32_t>> ranked_figures() const;

private:
    const RecordFolder* folder_;
    std::string name_;
    DistrictSummary summary_;
};

}  // namespace sunfield
