#pragma once

#include "study/result.h"

namespace sunfield {

/// Measures a year's irradiation at each sensor, and sums the yield of panels for each building.
[[nodiscard]] StudyResult study_solar(const StudyContext& context);

}  // namespace sunfield
