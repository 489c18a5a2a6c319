#pragma once

#include "study/wind/wind_findings.h"

namespace sunfield {

/// Adds the speeds in single winds: in every wind that the user named, or in a rose's prevailing one. The
/// pictured winds also get streamlines, a map with arrows, and their place in the result's volume.
void add_speeds(const WindFindings& findings, StudyResult& result);

}  // namespace sunfield
