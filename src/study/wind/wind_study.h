#pragma once

#include "study/result.h"

namespace sunfield {

/// Solves the wind around the site, and gives either its speeds in chosen winds, or a year's comfort and
/// safety.
[[nodiscard]] StudyResult study_wind(const StudyContext& context);

}  // namespace sunfield
