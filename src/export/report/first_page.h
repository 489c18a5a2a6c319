#pragma once

#include "export/report/report_drawings.h"
#include "export/report/report_tables.h"

namespace sunfield {

/// The places that fail under any option and rule, or that could, in the order in which they are numbered.
struct NumberedPlaces {
    PlaceNumbers numbers;
    std::vector<KeyPlace> places;
};

[[nodiscard]] NumberedPlaces number_places(const StudyRuns& runs);

/// Divides the runs into those of each rule.
[[nodiscard]] std::vector<std::span<const StudyRun>> by_rule(const StudyRuns& runs);

/// Names the options and the rules of the runs for which something holds. It leaves out either if it holds
/// for all.
[[nodiscard]] std::string scope_of(std::span<const StudyRun> runs,
                                   const std::function<bool(const StudyRun&)>& holds);

/// Returns the texts that the runs have in one of their lists, each once. One that not every option or rule
/// has comes after the names of those that do.
[[nodiscard]] std::vector<std::string> once_each(std::span<const StudyRun> runs,
                                                 std::vector<std::string> ReportText::*list);

/// Adds what someone who must decide needs first: each option's size, and under each rule its pass mark and
/// what fails, where and by how much. A study with no pass mark has its headlines there.
void add_first_page(const StudyRuns& runs, const PlaceNumbers& numbers, ReportDocument& document);

}  // namespace sunfield
