#pragma once

#include "study/result.h"
#include "study/sunlight/shadow_plans.h"

namespace sunfield {

/// A table as it is written to files: the user's own columns, then the results. Its functions refer to the
/// data that it was made from, which must outlive it.
struct FileTable {
    struct Column {
        std::string name;
        bool is_number = false;
        std::function<std::string(std::size_t)> cell;  ///< Returns a row's text, which is empty for no value.
    };

    std::string name;
    std::size_t rows = 0;
    std::vector<Column> columns;

    /// A row's geometry comes from either `point` or `area`, whichever is set. Both are in the site's metres.
    std::function<glm::dvec2(std::size_t)> point{};
    std::function<Footprint(std::size_t)> area{};
};

/// Returns the result's tables, leaving out empty ones. The first is the one that `chosen` names, or by
/// default the study's main table. Throws InputError if that one has no rows.
[[nodiscard]] std::vector<FileTable> tables_of(const StudyResult& result, const LoadedScene& loaded,
                                               ResultTable chosen);

/// Returns a table with two rows for each plan: its existing shadow and its new shadow.
[[nodiscard]] FileTable table_of(const ShadowPlans& shadows);

/// Writes the table atomically as CSV. Text that a spreadsheet would run as a formula gets an apostrophe
/// before it.
void write_csv(const std::filesystem::path& path, const FileTable& table);

/// Writes vector layers in the format that the extension names. A GeoPackage holds all the tables, in the
/// buildings' CRS. GeoJSON and DXF hold only the first.
void write_layers(const std::filesystem::path& path, std::span<const FileTable> tables, const Site& site);

}  // namespace sunfield
