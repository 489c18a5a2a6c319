#pragma once

#include "study/impact/assessment.h"

namespace sunfield {

/// Fills the result's tables and headlines. If `compares` is false there is no proposal, and only the "after"
/// scenario is reported.
void tabulate_impact(const StudyContext& context, const Rule& rule,
                     const std::shared_ptr<const std::vector<Comparison>>& comparisons, bool compares,
                     StudyResult& result);

}  // namespace sunfield
