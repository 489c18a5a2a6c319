#pragma once

#include "study/impact/impact_findings.h"

namespace sunfield {

/// Adds the schedule of windows, the tables of rooms and dwellings, and their headlines.
void add_window_tables(const ImpactFindings& findings, StudyResult& result);

}  // namespace sunfield
