#include "study/heat/heat_findings.h"

#include <algorithm>
#include <unordered_map>

#include "core/cells.h"
#include "core/fail.h"
#include "core/random.h"

namespace sunfield {
namespace {

/// Returns a number that is the same for a sensor in every option's run.
std::uint64_t key_of(const Sensor& sensor) {
    std::uint64_t key = scramble(sensor.index) + static_cast<std::uint64_t>(sensor.surface);
    for (int axis = 0; axis < 3 && sensor.building != no_building; ++axis) {
        key = scramble(key) + static_cast<std::uint64_t>(std::llround(100 * sensor.place[axis]));
    }
    return key;
}

}  // namespace

std::string HeatFindings::when(std::size_t hour) const {
    return (hours.size() > 24 ? hours[hour].date.text() + " " : "") + hours[hour].span();
}

float HeatFindings::mean(std::span<const float> at_sensors, std::span<const std::uint32_t> some) const {
    glm::dvec2 sum(0);
    for (const std::uint32_t i : some) {
        sum += is_gap(at_sensors[i]) ? glm::dvec2(0)
                                     : static_cast<double>(sensors[i].area_m2) * glm::dvec2(at_sensors[i], 1);
    }
    return sum.y > 0 ? static_cast<float>(sum.x / sum.y) : no_value;
}

float HeatFindings::percent(std::span<const float> at_sensors, std::span<const std::uint32_t> some,
                            const std::function<bool(float)>& holds) const {
    glm::dvec2 sum(0);
    for (const std::uint32_t i : some) {
        sum += is_gap(at_sensors[i])
                   ? glm::dvec2(0)
                   : static_cast<double>(sensors[i].area_m2) * glm::dvec2(holds(at_sensors[i]) ? 100 : 0, 1);
    }
    return sum.y > 0 ? static_cast<float>(sum.x / sum.y) : no_value;
}

std::vector<float> HeatFindings::hours_in(Stress least, Stress most) const {
    std::vector<float> counts(sensors.size(), no_value);
    std::ranges::for_each(people, [&](std::uint32_t i) { counts[i] = 0; });
    for (const std::vector<float>& felt : of(Temperature::felt)) {
        for (const std::uint32_t i : people) {
            const Stress stress = stress_at(felt[i]);
            counts[i] += stress >= least && stress <= most ? 1 : 0;
        }
    }
    std::ranges::for_each(counts, [&](float& count) { count /= days(); });
    return counts;
}

std::vector<float> HeatFindings::bearable_pct(std::span<const std::size_t> some_hours) const {
    std::vector<float> shares(sensors.size(), no_value);
    for (const std::uint32_t i : people) {
        const auto count = std::ranges::count_if(
            some_hours, [&](std::size_t hour) { return of(Temperature::felt)[hour][i] < bearable_c; });
        shares[i] = 100 * static_cast<float>(count) / static_cast<float>(some_hours.size());
    }
    return shares;
}

HeatComparison::HeatComparison(const HeatFindings& existing_site, const HeatFindings& with_option)
    : existing(existing_site), option(with_option) {
    std::unordered_map<std::uint64_t, std::uint32_t> known(existing.sensors.size());
    for (std::uint32_t i = 0; i < existing.sensors.size(); ++i) {
        known.emplace(key_of(existing.sensors[i]), i);
    }
    for (const Sensor& sensor : option.sensors) {
        const auto found = known.find(key_of(sensor));
        twins_.push_back(found == known.end() ? std::nullopt : std::optional(found->second));
    }
}

std::vector<float> HeatComparison::before(std::span<const float> existing_values) const {
    std::vector<float> values(twins_.size());
    std::ranges::transform(twins_, values.begin(), [&](std::optional<std::uint32_t> twin) {
        return twin ? existing_values[*twin] : no_value;
    });
    return values;
}

std::vector<float> HeatComparison::change(Temperature kind, std::size_t hour) const {
    std::vector<float> values = before(existing.of(kind)[hour]);
    std::ranges::transform(option.of(kind)[hour], values, values.begin(), std::minus());
    return values;
}

SensorList HeatComparison::recovered() const {
    SensorList changed;
    for (std::uint32_t i = 0; i < twins_.size(); ++i) {
        if (const std::optional<std::uint32_t> twin = twins_[i];
            twin && existing.makeups[*twin].material != option.makeups[i].material) {
            changed.push_back(i);
        }
    }
    return changed;
}

}  // namespace sunfield
