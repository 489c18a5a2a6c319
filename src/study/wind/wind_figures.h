#pragma once

#include "study/wind/wind_findings.h"

namespace sunfield {

/// Adds the report's figures: vertical sections of the pictured winds, the rose, the grid, and how each flow
/// settled.
void add_wind_figures(const WindFindings& findings, StudyResult& result);

}  // namespace sunfield
