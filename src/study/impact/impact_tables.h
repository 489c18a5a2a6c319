#pragma once

#include "study/impact/assessment.h"

namespace sunfield {

/// Fills the findings' tables and headlines. Unless it `compares`, there is no proposal, and only the state
/// after is told.
void tabulate_impact(const StudyContext& context, const Rule& rule,
                     const std::shared_ptr<const std::vector<Comparison>>& comparisons, bool compares,
                     StudyResult& result);

}  // namespace sunfield
