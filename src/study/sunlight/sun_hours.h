#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/sunlight/days.h"

namespace sunfield {

/// The start and the end of an interval, in minutes by the study's clock.
using SunInterval = glm::vec2;

/// The sunlit intervals of every sensor on one day.
using SunIntervals = SensorLists<SunInterval>;

struct DayOfSun {
    std::vector<float> hours;
    SunIntervals intervals;  ///< The sunlit intervals, if `keeps_intervals` asked for them.
};

/// Traces one day's hours of sun at each sensor in each scenario. Light through trees counts by the fraction
/// that passes. A sunlit interval lasts while at least half gets through; if the timing sets a minimum
/// length, only intervals of that length or more count.
[[nodiscard]] ByScenario<DayOfSun> trace_day(const SensorTracer& tracer, Date date, const Timing& timing,
                                             const Foliage& foliage, std::span<const Scenario> scenarios,
                                             bool keeps_intervals, glm::dvec2 done);

/// Returns the parts of `intervals` that `others` do not cover.
[[nodiscard]] std::vector<SunInterval> without(std::span<const SunInterval> intervals,
                                               std::span<const SunInterval> others);

/// Formats intervals as "08:12-10:40 13:05-16:00".
[[nodiscard]] std::string intervals_text(std::span<const SunInterval> intervals);

}  // namespace sunfield
