#pragma once

#include "study/result.h"
#include "study/sensors/scopes.h"
#include "study/sensors/sensor_tracer.h"
#include "study/subjects.h"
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

/// Says where a study's sensors go, unless the user has given points.
struct SensorPlan {
    Scope scope;
    SensorOptions options{};
    Budget budget{};
    bool with_trees = true;      ///< Whether trees cast shade.
    bool is_whole_site = false;  ///< Whether the scope is the whole site, which pictures then frame as usual.
    bool takes_points = true;    ///< Whether the user's points, if there are any, replace the grid.
    /// If this is false, the study describes its own sensors and method in the report.
    bool is_of_sunlight = true;
    /// If this is set, it gives the sensors of the facades in place of a grid. It is called once in every
    /// run.
    std::function<Sensors(const TraceScene&, const Region&)> place_windows{};
};

/// Returns a plan for the ground and the roofs within the user's area, else the boundary, else the circle
/// that was read, else the whole site.
[[nodiscard]] SensorPlan usual_plan(const StudyContext& context);

/// The part of a study that traces rays, with `SensorTracer::measure` or a function built on it.
using Tracing = std::function<void(const SensorTracer&)>;

/// Places the plan's sensors, or the user's points, in `result`, describes them in its report, and calls
/// `trace` if there is one. Call it once, and do all tracing in `trace`. Throws InputError if no sensor can
/// be placed.
void measure_sensors(const StudyContext& context, SensorPlan plan, StudyResult& result,
                     const Tracing& trace = {});

/// Does the same for a study that draws plans. It returns a sensor on whatever is uppermost in each cell of
/// the region.
[[nodiscard]] Sensors measure_plan(const StudyContext& context, const Region& region, ReportText& report,
                                   const Tracing& trace);

/// A shard's work ends with its tracing, and a check's or an empty district's before that, so the two
/// functions above throw this to `run_study` there. The rest of a study therefore always has all the sensors.
struct RunFinished : std::exception {};

/// Throws the InputError for a grid that has no sensor.
[[noreturn]] void refuse_no_sensors();

[[nodiscard]] const char* name_of(Surface surface);

}  // namespace sunfield
