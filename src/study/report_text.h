#pragma once

#include "study/result.h"
#include "study/sunlight/days.h"

// What a report says of the method.

namespace sunfield {

/// What every study says of the geometry.
void describe_geometry(const StudyContext& context, const TraceScene& casters, ReportText& report);

void describe_timing(const Timing& timing, ReportText& report);

}  // namespace sunfield
