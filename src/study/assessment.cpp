#include "study/assessment.h"

#include <algorithm>
#include <cmath>

#include "study/groups.h"
#include "study/setup.h"

namespace sunfield {
namespace {

/// Floats must not fail what has just the hours that it needs.
constexpr double slack = 1e-4;

std::vector<Spell> merged(std::vector<Spell> spells) {
    std::ranges::sort(spells, {}, [](Spell spell) { return spell.x; });
    std::vector<Spell> joined;
    for (const Spell spell : spells) {
        if (joined.empty() || spell.x > joined.back().y) {
            joined.push_back(spell);
        }
        joined.back().y = std::max(joined.back().y, spell.y);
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

std::vector<Spell> Comparison::new_shadow(std::size_t sensor) const {
    return date.empty() ? std::vector<Spell>()
                        : without(spells.of(World::before).of(sensor), spells.of(World::after).of(sensor));
}

bool Judge::covers(const Sensor& sensor) const {
    const Surface wanted = rule_.applies_to == Receptor::spaces ? Surface::ground : Surface::facade;
    const glm::vec2 facing = sensor.normal;
    const bool faces_sun =
        std::abs(sensor.normal.z) > 0.9F || glm::dot(glm::normalize(facing), to_equator_) >=
                                                std::cos(glm::radians(rule_.facing_within_deg)) - slack;
    return rule_.needs && faces_sun && (sensor.surface == wanted || sensor.surface == Surface::point);
}

bool Judge::meets(std::size_t index, const Comparison& comparison, World world) const {
    const Values& winter = comparison.winter.of(world);
    return comparison.values.of(world)[index] >= rule_.needs.value_or(0) - slack &&
           (winter.empty() || winter[index] >= rule_.needs_winter - slack);
}

Verdict Judge::of_sensor(const Sensor& sensor, std::size_t index, const Comparison& comparison) const {
    if (!covers(sensor)) {
        return Verdict::none;
    }
    // With a share, the ratio is of areas and no sensor's own.
    std::optional<bool> keeps_ratio;
    if (rule_.ratio && !rule_.share) {
        const auto keeps = [&](const ByWorld<Values>& values, double needs) {
            const Values& after = values.of(World::after);
            return after.empty() ||
                   after[index] >= std::min(needs, *rule_.ratio * values.of(World::before)[index]) - slack;
        };
        keeps_ratio =
            keeps(comparison.values, rule_.needs.value_or(0)) && keeps(comparison.winter, rule_.needs_winter);
    }
    return verdict_of(meets(index, comparison, World::before), meets(index, comparison, World::after),
                      keeps_ratio);
}

Outcome Judge::of_group(const Sensors& sensors, std::span<const std::uint32_t> some,
                        const Comparison& comparison) const {
    Outcome outcome;
    outcome.area_m2 = area_of(sensors, some);
    std::vector<std::uint32_t> judged;
    for (const std::uint32_t i : some) {
        const std::vector<Spell> spells = comparison.new_shadow(i);
        outcome.new_shadow.insert(outcome.new_shadow.end(), spells.begin(), spells.end());
        outcome.most_loss = std::max<double>(outcome.most_loss, comparison.loss(i));
        outcome.losing_m2 += comparison.loss(i) > slack ? sensors[i].area_m2 : 0;
        outcome.verdict = std::max(outcome.verdict, of_sensor(sensors[i], i, comparison));
        if (covers(sensors[i])) {
            judged.push_back(i);
        }
    }
    outcome.new_shadow = merged(outcome.new_shadow);
    for (const World world : both_worlds) {
        outcome.mean.of(world) =
            mean_over(sensors, some, [&](std::size_t i) { return comparison.values.of(world)[i]; });
        outcome.meeting.of(world) =
            judged.empty()
                ? std::nan("")
                : mean_over(sensors, judged, [&](std::size_t i) { return meets(i, comparison, world); });
    }
    if (rule_.share && !judged.empty()) {
        const auto [before, after] = static_cast<std::array<double, 2>>(outcome.meeting);
        outcome.verdict =
            verdict_of(before >= *rule_.share - slack, after >= *rule_.share - slack,
                       rule_.ratio ? std::optional(after >= *rule_.ratio * before - slack) : std::nullopt);
    }
    return outcome;
}

}  // namespace sunfield
