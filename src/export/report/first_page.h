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

/// Adds what someone who must decide needs first: each option's size, and under each rule its pass mark and
/// what fails, where and by how much. A study with no pass mark has its headlines there.
void add_first_page(const StudyRuns& runs, const PlaceNumbers& numbers, ReportDocument& document);

}  // namespace sunfield
