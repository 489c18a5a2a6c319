#pragma once

#include "study/result.h"
#include "study/sunlight/shadow_plans.h"

namespace sunfield {

/// A table as files hold it: the user's own columns, then the results. Its functions refer to what it was
/// made from.
struct FileTable {
    struct Column {
        std::string name;
        bool is_number = false;
        std::function<std::string(std::size_t)> cell;  ///< Empty for no value.
    };

    std::string name;
    std::size_t rows = 0;
    std::vector<Column> columns;
    std::function<glm::dvec2(std::size_t)>
        point{};  ///< One of these two is set. Both are in the site's metres.
    std::function<Footprint(std::size_t)> area{};
};

/// The main one first, or that which `chosen` names; none that is empty.
[[nodiscard]] std::vector<FileTable> tables_of(const StudyResult& result, const LoadedScene& loaded,
                                               ResultTable chosen);

/// A row for the existing and for the new shadow of each plan.
[[nodiscard]] FileTable table_of(const ShadowPlans& shadows);

/// Whole or not at all. Text that a spreadsheet would run gets an apostrophe before it.
void write_csv(const std::filesystem::path& path, const FileTable& table);

/// By the ending: a GeoPackage of all the tables, in the buildings' CRS; or GeoJSON or DXF of the first.
void write_layers(const std::filesystem::path& path, std::span<const FileTable> tables, const Site& site);

}  // namespace sunfield
