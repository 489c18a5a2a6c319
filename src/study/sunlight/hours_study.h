#pragma once

#include "study/result.h"

namespace sunfield {

struct SensorPlan;

/// Measures the hours of sun at each sensor, and with `study.sky` or weather also its view of the sky or its
/// probable sunlight hours.
[[nodiscard]] StudyResult study_sun_hours(const StudyContext& context);

/// These two are the study's `StudyKind::plan` and `StudyKind::sum_up`.
[[nodiscard]] SensorPlan plan_sun_hours(const StudyContext& context);
[[nodiscard]] std::vector<std::string> sum_up_sun_hours(const StudyContext& context, const Totals& totals);

/// Refuses --sky together with a rule.
void check_sun_hours(const StudyRequest& request);

}  // namespace sunfield
