#pragma once

#include "study/impact/rule.h"
#include "study/result.h"
#include "study/sunlight/sky_view.h"
#include "study/sunlight/sun_hours.h"

namespace sunfield {

enum class Verdict { none, passes, within_ratio, fails, newly_fails };

[[nodiscard]] const char* name_of(Verdict verdict);

/// Every sensor before and after, on one day or by a measure that has no day.
struct Comparison {
    std::string date;
    ByScenario<Values> values;
    ByScenario<Values> winter;           ///< Only of probable sunlight.
    ByScenario<SunIntervals> intervals;  ///< Only of sun hours.

    /// These are the hours of sun on a wall with nothing around it, for each whole degree of azimuth that it
    /// may face.
    std::vector<float> open_wall_hours{};

    [[nodiscard]] float loss(std::size_t sensor) const {
        return values.of(Scenario::before)[sensor] - values.of(Scenario::after)[sensor];
    }

    /// Tells whether a sensor loses enough to show in a row, which has hours to two places and per cent to
    /// one.
    [[nodiscard]] bool loses(std::size_t sensor) const {
        return loss(sensor) >= (date.empty() ? 0.05F : 0.005F);
    }

    /// When it is in shadow that it was not in before.
    [[nodiscard]] std::vector<SunInterval> new_shadow(std::size_t sensor) const;
};

/// What a building's surfaces or an open space come to. If the rule judges only some of the sensors, every
/// figure is of those.
struct Outcome {
    double area_m2 = 0;
    ByScenario<double> mean{};
    ByScenario<double> winter_mean{};  ///< Only probable sunlight has this.
    double most_loss = 0;
    double losing_m2 = 0;
    std::vector<SunInterval> new_shadow;  ///< While it lies on any part.
    ByScenario<double> meeting{};         ///< The share of the judged area that has what the rule needs.
    Verdict verdict = Verdict::none;
};

/// Returns what `Comparison::open_wall_hours` holds.
[[nodiscard]] std::vector<float> hours_on_open_walls(const SunSteps& steps);

/// Applies a rule to comparisons. It must outlive this.
class RuleEvaluator {
public:
    RuleEvaluator(const Rule& rule, const LocalFrame& frame)
        : rule_(rule), to_equator_(frame.place.lat >= 0 ? -frame.north : frame.north) {}

    [[nodiscard]] Verdict of_sensor(const Sensor& sensor, std::size_t index,
                                    const Comparison& comparison) const;
    [[nodiscard]] Outcome of_group(const Sensors& sensors, std::span<const std::uint32_t> some,
                                   const Comparison& comparison) const;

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

}  // namespace sunfield
