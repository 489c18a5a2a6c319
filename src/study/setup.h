#pragma once

#include "study/result.h"
#include "study/sensors/scopes.h"
#include "study/sunlight/days.h"

// The steps that the studies have in common.

namespace sunfield {

/// Returns the frame in the middle of what is studied.
[[nodiscard]] LocalFrame frame_of(const StudyContext& context);

/// In clock time if the settings name a zone or an offset.
[[nodiscard]] Timing timing_of(const StudyContext& context);

/// Those of `study.dates`, else `usual`, else the day of `sun.time`.
[[nodiscard]] std::vector<Date> dates_of(const StudyContext& context, std::string_view usual = "");

/// "2026-03-21", a few with commas, or the first and the last.
[[nodiscard]] std::string dates_text(const std::vector<Date>& dates);

/// The user's area, else the boundary. Empty if there is neither.
[[nodiscard]] Footprint area_or_boundary(const StudyContext& context);

/// Returns what one of the user's points is called: its name, else its id, else its number from 1.
[[nodiscard]] std::string point_name(const StudyInputs& study_inputs, std::size_t point);

/// Warns if the region comes near the edge of what `site.around` let be read.
void warn_of_the_edge(const StudyContext& context, const Region& region);

/// Lays out the region and its sensors, or the user's points, and says what it did.
[[nodiscard]] std::unique_ptr<TraceScene> set_up(const StudyContext& context, Scope scope,
                                                 SensorOptions sensor_options, Budget budget, bool with_trees,
                                                 StudyResult& result);

[[nodiscard]] const char* name_of(Surface surface);

}  // namespace sunfield
