#pragma once

#include "scene/shown_site.h"
#include "study/result.h"
#include "sunfield/results.h"

namespace sunfield {

/// Copies a result into the library's public form. `shown` is the site that was studied.
[[nodiscard]] StudyData study_data(const StudyResult& result, const ShownSite& shown,
                                   const ResultsOptions& options);

}  // namespace sunfield
