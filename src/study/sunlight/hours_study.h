#pragma once

#include "study/result.h"

namespace sunfield {

/// Measures the hours of sun at each sensor, and with `study.sky` or weather also its view of the sky or its
/// probable sunlight hours.
[[nodiscard]] StudyResult study_sun_hours(const StudyContext& context);

/// Refuses --sky together with a rule.
void check_sun_hours(const StudyRequest& request);

}  // namespace sunfield
