#pragma once

#include "study/impact/rule.h"
#include "study/result.h"
#include "study/sunlight/sky_view.h"
#include "study/sunlight/sun_hours.h"

namespace sunfield {

enum class Verdict { none, passes, within_ratio, fails, newly_fails };

[[nodiscard]] const char* name_of(Verdict verdict);

/// Returns a column of classes named "verdict", in which `Verdict::none` is a gap.
[[nodiscard]] ResultColumn verdict_column(std::span<const Verdict> verdicts);

[[nodiscard]] Srgb color_of(Verdict verdict);

/// The light at one window or in one room.
struct Reading {
    ByScenario<float> value{};
    std::optional<ByScenario<float>> winter{};
    bool is_new = false;  ///< Whether it is in the proposal, and so has only the scenario "after".
};

/// The value of every sensor before and after the proposal, on one day. `date` is empty for a measure that
/// has no day.
struct Comparison {
    std::string date;
    ByScenario<Values> values;
    ByScenario<Values> winter;           ///< The winter values, for probable sunlight only.
    ByScenario<SunIntervals> intervals;  ///< The sunlit intervals, for sun hours only.

    /// The hours of sun on an unobstructed wall, for each whole degree of azimuth that it may face.
    std::vector<float> open_wall_hours{};

    [[nodiscard]] float loss(std::size_t sensor) const {
        return values.of(Scenario::before)[sensor] - values.of(Scenario::after)[sensor];
    }

    [[nodiscard]] Reading reading(std::size_t sensor, bool is_new = false) const;

    /// Tells whether a sensor loses enough to show in a table, which prints hours to two decimals and
    /// percentages to one.
    [[nodiscard]] bool loses(std::size_t sensor) const { return loss(sensor) >= least_change(); }

    [[nodiscard]] bool gains(std::size_t sensor) const { return -loss(sensor) >= least_change(); }
    [[nodiscard]] float least_change() const { return date.empty() ? 0.05F : 0.005F; }

    /// Returns the intervals in which a sensor was sunlit before the proposal and is shaded after it.
    [[nodiscard]] std::vector<SunInterval> new_shadow(std::size_t sensor) const;
};

/// The combined figures of a building's surface or of an open space. If the rule judges only some of its
/// sensors, every figure covers only those.
struct Outcome {
    double area_m2 = 0;
    ByScenario<double> mean{};
    ByScenario<double> winter_mean{};  ///< The winter mean, for probable sunlight only.
    double most_loss = 0;
    double losing_m2 = 0;
    std::vector<SunInterval> new_shadow;  ///< The times at which new shadow lies on any part.
    ByScenario<double> meeting{};         ///< The fraction of the judged area that meets the rule.
    Verdict verdict = Verdict::none;
};

/// Returns what `Comparison::open_wall_hours` holds.
[[nodiscard]] std::vector<float> hours_on_open_walls(const SunSteps& steps);

/// Applies a rule to comparisons. The rule must outlive the evaluator.
class RuleEvaluator {
public:
    RuleEvaluator(const Rule& rule, const LocalFrame& frame)
        : rule_(rule), to_equator_(frame.place.lat >= 0 ? -frame.north : frame.north) {}

    /// Judges one sensor, whose values are at `index`. Returns `none` if the rule does not apply to it.
    [[nodiscard]] Verdict of_sensor(const Sensor& sensor, std::size_t index,
                                    const Comparison& comparison) const;

    /// Judges the sensors whose indices are in `some` as one place, and combines their figures.
    [[nodiscard]] Outcome of_group(const Sensors& sensors, std::span<const std::uint32_t> some,
                                   const Comparison& comparison) const;

    [[nodiscard]] Verdict verdict_on(const Reading& reading) const;
    [[nodiscard]] bool meets(const Reading& reading, Scenario scenario) const;

    /// Judges the share of a place that meets the rule, which must have a `share`.
    [[nodiscard]] Verdict verdict_on_share(const ByScenario<double>& meeting, bool is_left = true) const;

    [[nodiscard]] const Rule& rule() const { return rule_; }

private:
    [[nodiscard]] bool covers(const Sensor& sensor) const;
    [[nodiscard]] bool is_sunward(const Sensor& sensor, const Comparison& comparison) const;
    [[nodiscard]] Verdict verdict_on(std::size_t index, const Comparison& comparison) const;
    [[nodiscard]] Verdict verdict_on(const Sensors& sensors, std::span<const std::uint32_t> judged,
                                     const Comparison& comparison, const ByScenario<double>& meeting) const;
    [[nodiscard]] bool meets(std::size_t index, const Comparison& comparison, Scenario scenario) const;

    const Rule& rule_;
    glm::vec2 to_equator_;
};

/// Returns the verdict on a place that has no ratio to keep.
[[nodiscard]] Verdict verdict_without_ratio(bool met_before, bool meets_now);

/// Returns the verdict on a part of the proposal, which either passes or fails.
[[nodiscard]] Verdict verdict_on_new(Verdict verdict);

}  // namespace sunfield
