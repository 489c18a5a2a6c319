#pragma once

#include "study/result.h"
#include "study/sunlight/days.h"
#include "trace/trace_scene.h"

// These functions write the parameters and the method in a study's report.

namespace sunfield {

/// Adds the site, its buildings and its terrain to the report.
void describe_site(const StudyContext& context, ReportText& report);

/// Does the same, and adds the trees that were traced and the method of tracing.
void describe_geometry(const StudyContext& context, const TraceScene& casters, ReportText& report);

/// Adds the time step, and the limits on when the sun counts, to the report.
void describe_timing(const Timing& timing, ReportText& report);

}  // namespace sunfield
