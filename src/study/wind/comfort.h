#pragma once

#include "study/wind/wind_findings.h"

namespace sunfield {

/// Judges every sensor by the job's rules, and adds the columns, tables, maps and headlines. The job must
/// have a rose.
void add_comfort(const WindFindings& findings, const WindRose& rose, StudyResult& result);

}  // namespace sunfield
