#pragma once

#include "study/result.h"

namespace sunfield {

struct SensorPlan;

/// Measures a year's irradiation at each sensor, and sums the yield of panels for each building.
[[nodiscard]] StudyResult study_solar(const StudyContext& context);

/// These two are the study's `StudyKind::plan` and `StudyKind::sum_up`.
[[nodiscard]] SensorPlan plan_solar(const StudyContext& context);
[[nodiscard]] std::vector<std::string> sum_up_solar(const StudyContext& context, const Totals& totals);

}  // namespace sunfield
