#pragma once

#include "study/result.h"

namespace sunfield {

/// Follows the temperatures of the surfaces and the air through the chosen days, and the stress that people
/// feel.
[[nodiscard]] StudyResult study_heat(const StudyContext& context);

/// Throws InputError for what can be found wrong with a heat study before any data is read.
void check_heat(const StudyRequest& request);

}  // namespace sunfield
