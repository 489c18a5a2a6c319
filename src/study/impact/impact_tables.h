#pragma once

#include "study/impact/impact_findings.h"

namespace sunfield {

/// Fills the result's columns, its tables of buildings and open spaces, and their headlines.
void tabulate_impact(const ImpactFindings& findings, StudyResult& result);

}  // namespace sunfield
