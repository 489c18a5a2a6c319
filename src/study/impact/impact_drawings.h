#pragma once

#include "study/impact/impact_findings.h"

namespace sunfield {

/// Adds the maps of an impact study, and an elevation of each facade that has a window which is harmed.
void add_impact_drawings(const ImpactFindings& findings, StudyResult& result);

}  // namespace sunfield
