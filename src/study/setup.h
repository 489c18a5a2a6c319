#pragma once

#include "study/result.h"
#include "study/sensors/scopes.h"
#include "study/sunlight/days.h"

// These functions are the steps that the studies have in common.

namespace sunfield {

/// Returns the frame in the middle of what is studied.
[[nodiscard]] LocalFrame frame_of(const StudyContext& context);

/// Returns the timing that the settings ask for. It is in clock time if they name a zone or an offset, and
/// otherwise in true solar time.
[[nodiscard]] Timing timing_of(const StudyContext& context);

/// Returns the dates of `study.dates`, else those of `usual`, else the day of `sun.time`.
[[nodiscard]] std::vector<Date> dates_of(const StudyContext& context, std::string_view usual = "");

/// Formats up to four dates as a list, such as "2026-03-21, 2026-06-21", and more as a count and a range.
[[nodiscard]] std::string dates_text(const std::vector<Date>& dates);

/// Returns the user's area, else the site's boundary. It is empty if there is neither.
[[nodiscard]] Footprint area_or_boundary(const StudyContext& context);

/// Returns what one of the user's points is called: its name, else its id, else its number from 1.
[[nodiscard]] std::string point_name(const StudyInputs& study_inputs, std::size_t point);

/// Warns if the region comes near the edge of the circle that `site.around` limits the buildings to.
void warn_of_the_edge(const StudyContext& context, const Region& region);

/// Lays out the region and its sensors, or the user's points, in `result`, and describes them in its report.
/// Returns the scene to trace against. Throws InputError if no sensor can be placed.
[[nodiscard]] std::unique_ptr<TraceScene> set_up(const StudyContext& context, Scope scope,
                                                 SensorOptions sensor_options, Budget budget, bool with_trees,
                                                 StudyResult& result);

[[nodiscard]] const char* name_of(Surface surface);

}  // namespace sunfield
