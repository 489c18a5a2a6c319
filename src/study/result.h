#pragma once

#include <functional>

#include "study/context.h"
#include "study/sensors/partition.h"

namespace sunfield {

/// What a column means to the writers, pictures and reports, which never go by its name.
enum class ColumnRole : std::uint8_t {
    value,
    date,
    loss,  ///< A loss of light. Most places have none, so pictures leave those uncoloured and frame the rest.

    /// The area that loses light. A row with none is of little interest, and pictures label the first rows
    /// that have some.
    affected_area,
    rank,  ///< A report lists the rows with the largest values first.
    verdict,
    note,  ///< A note on why the row's figures do not cover its whole subject.
};

/// A column of results. It holds either numbers, of which NaN means "not measured", or texts.
struct ResultColumn {
    std::string name;   ///< The column's name in files, which ends in its unit.
    std::string title;  ///< Its heading in reports and legends. A column with no title goes only into files.
    int decimals = 2;
    std::vector<float> numbers{};
    std::function<std::string(std::size_t)> text{};  ///< Returns the text of a row. It is null for numbers.
    ColumnRole role = ColumnRole::value;

    /// Returns a row's cell as every output prints it.
    [[nodiscard]] std::string at(std::size_t row) const;
};

[[nodiscard]] ResultColumn text_column(std::string name, std::string title, std::vector<std::string> texts,
                                       ColumnRole role = ColumnRole::value);

/// A table about buildings, or about open spaces. A subject may have several rows, and the first column names
/// it.
struct ResultRows {
    std::vector<std::size_t> subjects;  ///< The index of the building or the space of each row.
    std::vector<ResultColumn> columns;
    bool is_by_whole = false;  ///< Whether a subject stands for all the parts of its building.

    /// Returns the column with that role, or null if there is none.
    [[nodiscard]] const ResultColumn* with_role(ColumnRole role) const;
};

/// The text of a study's report.
struct ReportText {
    std::string title;
    std::string occasion;  ///< The time that was studied, such as the day.
    std::vector<std::string> headlines;
    Assignments parameters;
    std::vector<std::string> method;
};

/// The sensors of a study, what was measured at them, and the tables and report made from that.
struct StudyResult {
    ReportText report;
    Region region;
    Box2 focus;  ///< Pictures are framed on this part of the region.
    SensorOptions sensor_options;
    SensorPartition partition;
    Sensors sensors;
    std::vector<ResultColumn> columns;  ///< The results, with a row for each sensor.
    ResultRows buildings;
    ResultRows spaces;

    /// In a comparison or under a rule, this says for each of the user's points why it has no value or no
    /// verdict.
    std::vector<std::string> point_notes;
    std::vector<ResultColumn> months;  ///< The monthly table, which has twelve rows or is absent.
    std::string shown;                 ///< The name of the column that colours the pictures.
    std::string day;                   ///< The first day that was studied, or empty if there is none.
    ResultTable main_table = ResultTable::sensors;
    bool is_of_points = false;
    bool is_whole_site = false;
};

}  // namespace sunfield
