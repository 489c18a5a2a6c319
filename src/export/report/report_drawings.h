#pragma once

#include "export/report/report_tables.h"
#include "study/result.h"

namespace sunfield {

// These functions return the drawings of a report. The results and sites must outlive them.

/// A numbered place on the key plan.
struct KeyPlace {
    std::size_t number = 0;
    Footprint outline;
    bool is_harmed = false;  ///< If it is not harmed, only another plausible height would harm it.
};

/// Returns the plan that shows the proposals, the numbered places, and the heights that were guessed.
[[nodiscard]] DrawingBlock key_plan(const StudyRuns& runs, std::vector<KeyPlace> places, Srgb proposal_color);

/// Returns a small plan of each option, with its heights and what it replaces. The runs must share a rule.
[[nodiscard]] std::vector<DrawingBlock> option_plans(std::span<const StudyRun> runs, Srgb proposal_color);

/// Returns the maps of runs that share a rule. Maps of one kind have one scale for all the runs, and a map of
/// the existing site stands beside that of the proposal.
[[nodiscard]] std::vector<DrawingBlock> map_drawings(std::span<const StudyRun> runs,
                                                     const PlaceNumbers& numbers, Srgb proposal_color);

[[nodiscard]] DrawingBlock figure_drawing(const ResultFigure& figure, const std::string& prefix);

/// Returns a row of swatches with their names.
[[nodiscard]] DrawingBlock key_drawing(const std::vector<ResultClass>& classes);

}  // namespace sunfield
