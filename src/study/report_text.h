#pragma once

#include "study/result.h"
#include "study/sunlight/days.h"
#include "trace/trace_scene.h"

// These functions write the parameters and the method in a study's report.

namespace sunfield {

/// Adds the site, buildings, terrain and trees that were traced to the report.
void describe_geometry(const StudyContext& context, const TraceScene& casters, ReportText& report);

/// Adds the time step, and the limits on when the sun counts, to the report.
void describe_timing(const Timing& timing, ReportText& report);

}  // namespace sunfield
