#include "study/impact/assessment.h"

#include <algorithm>
#include <cmath>

#include "core/cells.h"
#include "study/sensors/groups.h"
#include "study/setup.h"

namespace sunfield {
namespace {

/// This tolerance keeps rounding from failing a sensor that has exactly the hours that it needs.
constexpr double slack = 1e-4;

std::vector<SunInterval> merged(std::vector<SunInterval> intervals) {
    std::ranges::sort(intervals, {}, [](SunInterval interval) { return interval.x; });
    std::vector<SunInterval> joined;
    for (const SunInterval interval : intervals) {
        if (joined.empty() || interval.x > joined.back().y) {
            joined.push_back(interval);
        }
        joined.back().y = std::max(joined.back().y, interval.y);
    }
    return joined;
}

Verdict verdict_of(bool met_before, bool meets_now, std::optional<bool> keeps_ratio) {
    if (meets_now) {
        return Verdict::passes;
    }
    if (keeps_ratio) {
        return *keeps_ratio ? Verdict::within_ratio : Verdict::newly_fails;
    }
    return met_before ? Verdict::newly_fails : Verdict::fails;
}

}  // namespace

const char* name_of(Verdict verdict) {
    return std::array{"", "passes", "below, within ratio", "fails", "newly fails"}.at(
        static_cast<std::size_t>(verdict));
}

Srgb color_of(Verdict verdict) {
    // The colours differ in lightness too, so that they can be told apart without seeing red and green.
    constexpr auto colors = std::to_array<Srgb>({{0xdfe2e6}, {0x5fb08c}, {0xbfe0de}, {0xee9a4d}, {0xb5182b}});
    return colors.at(static_cast<std::size_t>(verdict));
}

ResultColumn verdict_column(std::span<const Verdict> verdicts) {
    ResultColumn column{.name = "verdict", .label = "Verdict", .decimals = 0, .role = ColumnRole::verdict};
    for (const Verdict verdict :
         {Verdict::passes, Verdict::within_ratio, Verdict::fails, Verdict::newly_fails}) {
        column.classes.push_back({name_of(verdict), color_of(verdict)});
    }
    for (const Verdict verdict : verdicts) {
        column.numbers.push_back(verdict == Verdict::none ? no_value : static_cast<float>(verdict) - 1);
    }
    return column;
}

Verdict verdict_without_ratio(bool met_before, bool meets_now) {
    return verdict_of(met_before, meets_now, std::nullopt);
}

Verdict verdict_on_new(Verdict verdict) {
    return verdict <= Verdict::passes ? verdict : Verdict::fails;
}

Reading Comparison::reading(std::size_t sensor, bool is_new) const {
    const auto of = [&](const ByScenario<Values>& all) {
        return ByScenario<float>{{all.of(Scenario::before)[sensor], all.of(Scenario::after)[sensor]}};
    };
    return {of(values), winter.of(Scenario::after).empty() ? std::nullopt : std::optional(of(winter)),
            is_new};
}

std::vector<SunInterval> Comparison::new_shadow(std::size_t sensor) const {
    return !intervals.of(Scenario::after).exist()
               ? std::vector<SunInterval>()
               : without(intervals.of(Scenario::before).of(sensor), intervals.of(Scenario::after).of(sensor));
}

std::vector<float> hours_on_open_walls(const SunSteps& steps) {
    std::vector<float> hours(360);
    for (std::size_t azimuth = 0; azimuth < hours.size(); ++azimuth) {
        const glm::vec3 normal = direction_at(static_cast<double>(azimuth), 0);
        for (std::size_t i = 0; i < steps.rays.size(); ++i) {
            if (steps.rays[i].direction.z > 0 && glm::dot(steps.rays[i].direction, normal) > 0) {
                hours[azimuth] += static_cast<float>(steps.minutes[i + 1] - steps.minutes[i]) / 60;
            }
        }
    }
    return hours;
}

bool RuleEvaluator::is_sunward(const Sensor& sensor, const Comparison& comparison) const {
    if (!rule_.sunward || sensor.surface != Surface::facade) {
        return true;
    }
    // The wall lies between two whole degrees, and must have the hours at both.
    const auto degree = static_cast<std::size_t>(azimuth_of(sensor.normal) + 360);
    const std::vector<float>& hours = comparison.open_wall_hours;
    return std::min(hours[degree % 360], hours[(degree + 1) % 360]) >= rule_.needs.value_or(0) - slack;
}

bool RuleEvaluator::covers(const Sensor& sensor) const {
    const Surface wanted = rule_.applies_to == Receptor::spaces ? Surface::ground : Surface::facade;
    const glm::vec2 facing = sensor.normal;
    const bool faces_sun =
        std::abs(sensor.normal.z) > 0.9F || glm::dot(glm::normalize(facing), to_equator_) >=
                                                std::cos(glm::radians(rule_.facing_within_deg)) - slack;
    return rule_.needs && faces_sun && (sensor.surface == wanted || sensor.surface == Surface::point);
}

bool RuleEvaluator::meets(const Reading& reading, Scenario scenario) const {
    return reading.value.of(scenario) >= rule_.needs.value_or(0) - slack &&
           (!reading.winter || reading.winter->of(scenario) >= rule_.needs_winter - slack);
}

bool RuleEvaluator::meets(std::size_t index, const Comparison& comparison, Scenario scenario) const {
    return meets(comparison.reading(index), scenario);
}

Verdict RuleEvaluator::verdict_on(const Reading& reading) const {
    // If the rule sets a share, its ratio compares areas, and does not apply to single sensors.
    std::optional<bool> keeps_ratio;
    if (rule_.ratio && !rule_.share) {
        const auto keeps = [&](const ByScenario<float>& values, double needs) {
            return values.of(Scenario::after) >=
                   std::min(needs, *rule_.ratio * values.of(Scenario::before)) - slack;
        };
        const float loss = reading.value.of(Scenario::before) - reading.value.of(Scenario::after);
        keeps_ratio = (rule_.min_loss > 0 && loss <= rule_.min_loss + slack) ||
                      (keeps(reading.value, rule_.needs.value_or(0)) &&
                       (!reading.winter || keeps(*reading.winter, rule_.needs_winter)));
    }
    const Verdict verdict =
        verdict_of(meets(reading, Scenario::before), meets(reading, Scenario::after), keeps_ratio);
    return reading.is_new ? verdict_on_new(verdict) : verdict;
}

Verdict RuleEvaluator::verdict_on(std::size_t index, const Comparison& comparison) const {
    return verdict_on(comparison.reading(index));
}

Verdict RuleEvaluator::verdict_on_share(const ByScenario<double>& meeting, bool is_left) const {
    const auto [before, after] = static_cast<std::array<double, 2>>(meeting);
    const double share = rule_.share.value_or(1);
    // A place that is wholly built over cannot pass by the ratio just because it met nothing before.
    const bool has_ratio = rule_.ratio && (is_left || before > 0);
    return verdict_of(
        before >= share - slack, after >= share - slack,
        has_ratio ? std::optional(after >= rule_.ratio.value_or(0) * before - slack) : std::nullopt);
}

Verdict RuleEvaluator::verdict_on(const Sensors& sensors, std::span<const std::uint32_t> judged,
                                  const Comparison& comparison, const ByScenario<double>& meeting) const {
    if (rule_.share) {
        return verdict_on_share(
            meeting, !std::ranges::all_of(judged, [&](std::uint32_t i) { return sensors[i].is_built_over; }));
    }
    const bool by_best = rule_.judged_by == JudgedBy::best;
    if (!rule_.ratio) {
        const auto is_met = [&](Scenario scenario) {
            const auto meets_it = [&](std::uint32_t i) { return meets(i, comparison, scenario); };
            return by_best ? std::ranges::any_of(judged, meets_it) : std::ranges::all_of(judged, meets_it);
        };
        return verdict_of(is_met(Scenario::before), is_met(Scenario::after), std::nullopt);
    }
    Verdict verdict = verdict_on(judged.front(), comparison);
    for (const std::uint32_t i : judged) {
        verdict = by_best ? std::min(verdict, verdict_on(i, comparison))
                          : std::max(verdict, verdict_on(i, comparison));
    }
    return verdict;
}

Verdict RuleEvaluator::of_sensor(const Sensor& sensor, std::size_t index,
                                 const Comparison& comparison) const {
    return covers(sensor) && is_sunward(sensor, comparison)
               ? verdict_on(comparison.reading(index, sensor.is_on_proposal))
               : Verdict::none;
}

Outcome RuleEvaluator::of_group(const Sensors& sensors, std::span<const std::uint32_t> some,
                                const Comparison& comparison) const {
    std::vector<std::uint32_t> judged;
    std::ranges::copy_if(some, std::back_inserter(judged),
                         [&](std::uint32_t i) { return covers(sensors[i]); });
    // A building with no open wall that the sun can reach is judged on those that it has.
    const auto is_shady = [&](std::uint32_t i) { return !is_sunward(sensors[i], comparison); };
    if (!std::ranges::all_of(judged, is_shady)) {
        std::erase_if(judged, is_shady);
    }
    const std::span<const std::uint32_t> told = judged.empty() ? some : judged;

    Outcome outcome;
    outcome.area_m2 = area_of(sensors, told);
    for (const std::uint32_t i : told) {
        const std::vector<SunInterval> intervals = comparison.new_shadow(i);
        outcome.new_shadow.insert(outcome.new_shadow.end(), intervals.begin(), intervals.end());
        outcome.most_loss = std::max<double>(outcome.most_loss, comparison.loss(i));
        outcome.losing_m2 += comparison.loses(i) ? sensors[i].area_m2 : 0;
    }
    outcome.new_shadow = merged(outcome.new_shadow);
    for (const Scenario scenario : both_scenarios) {
        outcome.mean.of(scenario) =
            mean_over(sensors, told, [&](std::size_t i) { return comparison.values.of(scenario)[i]; });
        if (const Values& winter = comparison.winter.of(scenario); !winter.empty()) {
            outcome.winter_mean.of(scenario) =
                mean_over(sensors, told, [&](std::size_t i) { return winter[i]; });
        }
        outcome.meeting.of(scenario) =
            mean_over(sensors, judged, [&](std::size_t i) { return meets(i, comparison, scenario); });
    }
    outcome.verdict =
        judged.empty() ? Verdict::none : verdict_on(sensors, judged, comparison, outcome.meeting);
    return outcome;
}

}  // namespace sunfield
