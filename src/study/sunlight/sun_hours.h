#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/sunlight/days.h"

namespace sunfield {

/// From and to, in minutes by the study's clock.
using SunInterval = glm::vec2;

/// The spells of sun of every sensor on one day.
class SunIntervals {
public:
    explicit SunIntervals(std::size_t sensors = 0) : places_(sensors) {}

    [[nodiscard]] std::span<const SunInterval> of(std::size_t sensor) const {
        return {places_[sensor].first, places_[sensor].second};
    }

    /// For the sensors of a block, whose spells follow each other in `intervals`. Any thread may call it.
    void keep(SensorTracer::Block block, std::vector<SunInterval> intervals,
              std::span<const std::uint32_t> counts);

    /// Leaves a sensor with no sun.
    void clear(std::size_t sensor) { places_[sensor].second = 0; }

    /// As `SensorTracer::sync_shards`.
    void sync_shards(const SensorTracer& tracer);

private:
    std::vector<std::pair<const SunInterval*, std::uint32_t>> places_;
    std::vector<std::vector<SunInterval>> blocks_;
};

struct DayOfSun {
    std::vector<float> hours;
    SunIntervals intervals;  ///< Only if they were asked for.
};

/// Light through trees counts by its share. A spell is while at least half gets through; with a least spell,
/// only spells count.
[[nodiscard]] ByScenario<DayOfSun> trace_day(const SensorTracer& tracer, Date date, const Timing& timing,
                                             const Foliage& foliage, std::span<const Scenario> scenarios,
                                             bool keeps_intervals, glm::dvec2 done);

/// The parts of `intervals` that `others` do not cover.
[[nodiscard]] std::vector<SunInterval> without(std::span<const SunInterval> intervals,
                                               std::span<const SunInterval> others);

/// "08:12-10:40 13:05-16:00".
[[nodiscard]] std::string intervals_text(std::span<const SunInterval> intervals);

}  // namespace sunfield
