#pragma once

#include "study/result.h"
#include "study/wind/site_winds.h"

namespace sunfield {

/// One state of the site in a wind study.
struct WindState {
    const SiteWinds& winds;
    std::string scenario;  ///< "before" or "after", or empty if there is no proposal.

    [[nodiscard]] bool is_before() const { return scenario == "before"; }

    /// Names a column for this state. The state that will be built has the plain name, as if nothing were
    /// compared. `ending` is the unit's part of the name.
    [[nodiscard]] ResultColumn named(ResultColumn column, const std::string& ending = "") const;
};

/// What the parts of a wind study's result are made from.
struct WindFindings {
    const StudyContext& context;
    const WindJob& job;
    std::vector<WindState> states;  ///< The existing site comes first.

    /// Returns the wind at a sensor, or `lift_m` above it. It is NaN where the sensor is not in that state's
    /// air.
    [[nodiscard]] FlowSample at(const Sensor& sensor, const WindState& state, const SolvedWind& wind,
                                double lift_m = 0) const;
};

/// Returns the change from the first column to the second, for a picture with calmer places in blue.
[[nodiscard]] ResultColumn change_between(const ResultColumn& before, const ResultColumn& after,
                                          std::string name);

/// Returns the sensors on the ground, or all of them if they are the user's points or there are none on the
/// ground.
[[nodiscard]] std::vector<std::uint32_t> main_sensors(const StudyResult& result);

/// Returns what headlines call those sensors.
[[nodiscard]] const char* main_sensors_name(const StudyResult& result);

/// Returns the ramp for speeds, from deep blue for still air to red.
[[nodiscard]] const char* speed_ramp();

}  // namespace sunfield
