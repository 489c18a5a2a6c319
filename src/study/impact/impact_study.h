#pragma once

#include "study/result.h"

namespace sunfield {

/// Compares the site with and without its proposal, and judges it by the chosen rule. With no proposal it
/// only judges.
[[nodiscard]] StudyResult study_impact(const StudyContext& context);

/// Refuses a request that has no proposal.
void check_impact(const StudyRequest& request);

}  // namespace sunfield
