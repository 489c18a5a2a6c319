#pragma once

#include "study/findings.h"
#include "study/rule.h"
#include "study/sky_view.h"
#include "study/sun_hours.h"

namespace sunfield {

enum class Verdict { none, passes, within_ratio, fails, newly_fails };

[[nodiscard]] const char* name_of(Verdict verdict);

/// Every sensor before and after, on one day or by a measure that has no day.
struct Comparison {
    std::string date;
    ByWorld<Values> values;
    ByWorld<Values> winter;  ///< Only of probable sunlight.
    ByWorld<Spells> spells;  ///< Only of sun hours.

    [[nodiscard]] float loss(std::size_t sensor) const {
        return values.of(World::before)[sensor] - values.of(World::after)[sensor];
    }

    /// When it is in shadow that it was not in before.
    [[nodiscard]] std::vector<Spell> new_shadow(std::size_t sensor) const;
};

/// What a building's surfaces or an open space come to.
struct Outcome {
    double area_m2 = 0;
    ByWorld<double> mean{};
    double most_loss = 0;
    double losing_m2 = 0;
    std::vector<Spell> new_shadow;  ///< While it lies on any part.
    ByWorld<double> meeting{};      ///< The share of the judged area that has what the rule needs.
    Verdict verdict = Verdict::none;
};

/// Applies a rule to comparisons. It must outlive this.
class Judge {
public:
    Judge(const Rule& rule, LatLon place) : rule_(rule), to_equator_(0, place.lat >= 0 ? -1 : 1) {}

    [[nodiscard]] Verdict of_sensor(const Sensor& sensor, std::size_t index,
                                    const Comparison& comparison) const;
    [[nodiscard]] Outcome of_group(const Sensors& sensors, std::span<const std::uint32_t> some,
                                   const Comparison& comparison) const;

private:
    [[nodiscard]] bool covers(const Sensor& sensor) const;
    [[nodiscard]] bool meets(std::size_t index, const Comparison& comparison, World world) const;

    const Rule& rule_;
    glm::vec2 to_equator_;
};

}  // namespace sunfield
