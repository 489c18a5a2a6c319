#pragma once

#include "export/report/paper.h"
#include "study/result.h"

namespace sunfield {

/// Returns the pages of the shadow diagrams of all the runs, each with its key, scale bar and north arrow.
/// The arguments must outlive them.
[[nodiscard]] std::vector<Painter> sheet_pages(const StudyRuns& runs, const Settings& settings);

}  // namespace sunfield
