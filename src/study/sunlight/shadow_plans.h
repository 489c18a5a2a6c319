#pragma once

#include "study/result.h"

namespace sunfield {

/// Finds the existing and the new shadow at each date and hour, as polygons in plan, and lays the plans out
/// on sheets.
[[nodiscard]] StudyResult study_shadows(const StudyContext& context);

/// Refuses --time without --dates or --hours, since the study would ignore it.
void check_shadows(const StudyRequest& request);

}  // namespace sunfield
