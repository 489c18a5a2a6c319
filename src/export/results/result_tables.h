#pragma once

#include <memory>

#include "study/result.h"

namespace sunfield {

/// A table as it is written to files: the user's own columns, then the results. Its functions refer to the
/// data that it was made from, which must outlive it.
struct FileTable {
    struct Column {
        std::string name;
        bool is_number = false;
        std::function<std::string(std::size_t)> cell;  ///< Returns a row's text, which is empty for no value.
        /// The unit, role and so on of a column that Sunfield made, or null for one of the user's attributes.
        std::shared_ptr<const ResultColumn> about{};
        /// Returns a row's unrounded number or class, if the column has any.
        std::function<double(std::size_t)> number{};
        /// Whether any number has a fraction, if that is known without reading every row.
        std::optional<bool> has_fractions{};
        /// If this is set, every cell is `number` with that many decimals, so a writer of numbers can skip
        /// the text.
        std::optional<int> decimals{};
    };

    SubjectKind kind = SubjectKind::sensor;
    std::size_t rows = 0;
    std::vector<Column> columns;

    /// A row's geometry comes from either `point` or `area`, whichever is set. Both are in the site's metres.
    std::function<glm::dvec2(std::size_t)> point{};
    std::function<Footprint(std::size_t)> area{};
    /// Says what a row is about. It is null for the sensors of a grid, which have no names.
    std::function<ResultRow(std::size_t)> subject{};

    /// Gives each row a line as its geometry, if it is set.
    std::function<std::vector<glm::dvec2>(std::size_t)> line{};
    std::string_view own_name{};  ///< A name for a table whose rows are no subjects of a study.

    [[nodiscard]] std::string name() const {
        return std::string(own_name.empty() ? words_for(kind).table : own_name);
    }
};

/// Returns the tables of one result that have rows, in the order of their kinds.
[[nodiscard]] std::vector<FileTable> tables_of(const StudyResult& result, const LoadedScene& loaded);

/// Returns the tables of all the runs, with those of one kind joined into one, which then has the columns
/// `option` and `rule` where the runs differ in those. The first is the one that `chosen` names, or by
/// default the study's main table, or under several rules that of the verdicts. Throws InputError if that one
/// has no rows.
[[nodiscard]] std::vector<FileTable> tables_of(const StudyRuns& runs, TableChoice chosen);

/// Renames the user's columns that clash with results, and moves the chosen table, or else the `usual` one,
/// to the front. Throws InputError if there is no such table.
void arrange_tables(std::vector<FileTable>& tables, TableChoice chosen, SubjectKind usual);

/// Returns the footprints that are drawn, with their attributes, their heights and where those came from.
/// `attributes` says which of the site's attributes to include.
[[nodiscard]] FileTable table_of_footprints(const Site& site, const std::vector<bool>& attributes);

/// Returns the layers of the runs' maps as one table for a DXF file, in which each has a layer of its own.
/// Throws InputError if there is no map.
[[nodiscard]] FileTable table_of_maps(const StudyRuns& runs);

/// Writes the table atomically as CSV. Text that a spreadsheet would run as a formula gets an apostrophe
/// before it.
void write_csv(const std::filesystem::path& path, const FileTable& table);

/// Writes vector layers in the format that the extension names. A GeoPackage holds all the tables that have a
/// geometry, in the buildings' CRS. GeoJSON and DXF hold only the first.
void write_layers(const std::filesystem::path& path, std::span<const FileTable> tables, const Site& site);

}  // namespace sunfield
