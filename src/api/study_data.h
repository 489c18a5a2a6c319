#pragma once

#include "study/result.h"
#include "sunfield/results.h"

namespace sunfield {

/// Copies a study's results into the library's public form, apart from its kind and its warnings.
[[nodiscard]] StudyData study_data(const StudyRuns& runs, const Settings& settings,
                                   const ResultsOptions& options);

}  // namespace sunfield
