#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/geometry.h"
#include "sunfield/summary.h"

namespace sunfield {

/// One column of a study's table. It has the name and the values of that column in a .csv file.
struct DataColumn {
    std::string name{};
    std::string type{};   ///< "number", "class" or "text".
    std::string label{};  ///< What people call it.
    std::string unit{};   ///< Its unit in ASCII, such as "h" or "kWh/m2", or empty if it has none.
    /// What it means: "value", "date", "loss", "affected_area", "rank", "change", "verdict", "note",
    /// "finding" or "doubt"; "identity" if it says which or where the subject is; or "attribute" if it was
    /// copied from the input.
    std::string role{};
    /// A name that the columns of one quantity share, when they are for different times or scenarios.
    std::string quantity{};
    std::string time{};      ///< The one of `StudyData::times` that it is for, or empty.
    std::string scenario{};  ///< The one of `StudyData::scenarios` that it is for, or empty.
    int decimals = 0;        ///< The decimal places with which files print it.

    /// The value of each row, unless the type is text. For a class it is an index into `classes`. NaN means
    /// that the row has none.
    std::vector<double> numbers{};
    std::vector<std::string> classes{};
    std::vector<std::string> texts{};  ///< The text of each row, if the type is text.
};

/// Says what one row of a table is about.
struct DataRow {
    /// The subject's index among those of its kind. For a building, `Project::attributes` takes it.
    std::size_t subject = 0;
    std::string name{};  ///< The subject's name in reports and viewers. A sensor of a grid has none.
    std::string time{};  ///< The time that the row is for, or empty.
    std::string scenario{};
};

/// Says how to colour the rows of a table on a map, as Sunfield's pictures would.
struct DataLegend {
    struct Entry {
        double value = 0;     ///< A value of the column, or for a class its index.
        std::string color{};  ///< Its colour in sRGB, such as "#f9cf6a".
    };

    std::string column{};  ///< The column to go by. It is empty if none stands out.
    std::string title{};
    /// Each class that occurs, or else the stops of a ramp of colours, in even steps from the lowest.
    std::vector<Entry> entries{};
};

/// The results for one kind of subject.
struct DataTable {
    /// "sensors", "windows", "rooms", "dwellings", "roofs", "buildings", "spaces", "shadows", "verdicts" or
    /// "site".
    std::string name{};
    std::size_t row_count = 0;
    /// What each row is about. It is empty for a grid's sensors, which go by their row's number.
    std::vector<DataRow> rows{};
    std::vector<DataColumn> columns{};
    /// The geometry of each row in longitude and latitude. It is empty for a grid's sensors, which have the
    /// columns "lon" and "lat".
    std::vector<PlanGeometry> geometries{};
    DataLegend legend{};

    /// Returns the column with that name. Throws InputError, which lists the names, if there is none.
    [[nodiscard]] const DataColumn& column(std::string_view column_name) const;
};

/// All that a study has found, as data.
struct StudyData {
    std::string kind{};
    std::string title{};
    std::string occasion{};  ///< The time that was studied, in words.
    std::vector<std::string> headlines{};
    std::vector<Attribute> parameters{};
    std::vector<std::string> method{};
    std::vector<std::string> warnings{};  ///< The warnings about the inputs, and then those of the study.
    std::vector<std::string> credits{};

    /// The times that columns and rows are for, in ISO 8601: "2026-03-21", "2026-03-21T09:00", or "--06" for
    /// June of a typical year.
    std::vector<std::string> times{};
    /// The scenarios that columns and rows are for: "before" and "after" the proposal.
    std::vector<std::string> scenarios{};

    /// The design options that were compared, and the rules if there were several. Each table then has a
    /// column "option" or "rule".
    std::vector<std::string> options{};
    std::vector<std::string> rules{};

    /// The tables that have rows. The first is the one that a .csv file would hold.
    std::vector<DataTable> tables{};

    /// Returns the table with that name. Throws InputError, which lists the names, if there is none.
    [[nodiscard]] const DataTable& table(std::string_view table_name) const;
};

/// Says which of a study's results to copy. Leaving out what is not needed saves time and memory.
struct ResultsOptions {
    bool grid_values = true;  ///< If false, the columns of a grid's sensors are described but have no values.
    bool geometries = true;
};

}  // namespace sunfield
