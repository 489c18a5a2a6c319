#pragma once

#include <map>

#include "export/report/report_document.h"
#include "study/result.h"

namespace sunfield {

/// The number that each named place has on the key plan.
using PlaceNumbers = std::map<std::string, std::size_t>;

/// Returns a cell as a report prints it.
[[nodiscard]] TableCell cell_of(const ResultColumn& column, std::size_t row);

/// Adds one of a result's tables under its heading, without the rows and columns that are only for data
/// files. A table with more than `most_rows` says how many it leaves out.
void add_table(const ResultTable& table, const std::string& prefix, const PlaceNumbers& numbers,
               std::size_t most_rows, ReportDocument& document);

/// Adds the results at the user's points, with a table for each day, and those that fail first.
void add_points(const StudyResult& result, const StudyInputs& study_inputs, const std::string& prefix,
                std::size_t most_rows, ReportDocument& document);

/// Returns how many windows, rooms, dwellings and places have each verdict, in each of the runs.
[[nodiscard]] TableBlock verdict_counts(std::span<const StudyRun> runs);

}  // namespace sunfield
