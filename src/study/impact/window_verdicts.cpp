#include "study/impact/window_verdicts.h"

#include <algorithm>

namespace sunfield {
namespace {

using Judgements = std::vector<const Judgement*>;

Judgements judged_members(const WindowGroup& group, const std::vector<Judgement>& all) {
    Judgements found;
    for (const std::size_t member : group.members) {
        if (all[member].verdict != Verdict::none) {
            found.push_back(&all[member]);
        }
    }
    return found;
}

/// Orders judgements from good to bad: by verdict, and then by the fraction of their light that is left.
std::tuple<Verdict, float, float> badness(const Judgement* one) {
    const auto [before, after] = static_cast<std::array<float, 2>>(one->reading.value);
    return {one->verdict, one->verdict == Verdict::newly_fails ? -after / std::max(before, 1e-6F) : 0,
            -after};
}

Judgement judgement_of(const Reading& reading, std::size_t window, const RuleEvaluator& evaluator) {
    return {evaluator.verdict_on(reading),
            reading,
            window,
            {{evaluator.meets(reading, Scenario::before) ? 1.0 : 0.0,
              evaluator.meets(reading, Scenario::after) ? 1.0 : 0.0}}};
}

/// Returns the reading of whichever member is best in each scenario, which need not be the same one.
Judgement best_of(const Judgements& members, const RuleEvaluator& evaluator) {
    Judgement best = *members.front();
    for (const Scenario scenario : both_scenarios) {
        const Judgement* own = std::ranges::max(members, {}, [&](const Judgement* one) {
            return std::pair(one->meeting.of(scenario), one->reading.value.of(scenario));
        });
        best.window = own->window;
        best.reading.value.of(scenario) = own->reading.value.of(scenario);
        if (best.reading.winter && own->reading.winter) {
            best.reading.winter->of(scenario) = own->reading.winter->of(scenario);
        }
    }
    return judgement_of(best.reading, best.window, evaluator);
}

Judgement judge_room(const Judgements& all, const RuleEvaluator& evaluator) {
    Judgements windows = all;
    if (!std::ranges::all_of(all, &Judgement::is_skylight)) {
        std::erase_if(windows, [](const Judgement* window) { return window->is_skylight; });
    }
    if (evaluator.rule().measure != Measure::sky_component) {
        return best_of(windows, evaluator);
    }
    Reading mean{.is_new = windows.front()->reading.is_new};
    for (const Judgement* window : windows) {
        for (const Scenario scenario : both_scenarios) {
            mean.value.of(scenario) +=
                window->reading.value.of(scenario) / static_cast<float>(windows.size());
        }
    }
    return judgement_of(mean, std::ranges::max(windows, {}, badness)->window, evaluator);
}

Judgement judge_dwelling(const Judgements& rooms, const RuleEvaluator& evaluator) {
    if (is_by_best_room(evaluator.rule())) {
        return best_of(rooms, evaluator);
    }
    Judgement worst = *std::ranges::max(rooms, {}, badness);
    for (const Scenario scenario : both_scenarios) {
        worst.meeting.of(scenario) = std::ranges::min(rooms, {}, [&](const Judgement* room) {
                                         return room->meeting.of(scenario);
                                     })->meeting.of(scenario);
    }
    return worst;
}

Judgement judge_property(const Judgements& dwellings, const RuleEvaluator& evaluator) {
    Judgement whole = *std::ranges::max(dwellings, {}, badness);
    for (const Scenario scenario : both_scenarios) {
        whole.meeting.of(scenario) = 0;
        for (const Judgement* dwelling : dwellings) {
            whole.meeting.of(scenario) +=
                dwelling->meeting.of(scenario) / static_cast<double>(dwellings.size());
        }
    }
    if (evaluator.rule().share) {
        const Verdict verdict = evaluator.verdict_on_share(whole.meeting);
        whole.verdict = whole.reading.is_new ? verdict_on_new(verdict) : verdict;
    }
    return whole;
}

std::vector<Judgement> judge_groups(const std::vector<WindowGroup>& groups,
                                    const std::vector<Judgement>& members,
                                    Judgement (*judge)(const Judgements&, const RuleEvaluator&),
                                    const RuleEvaluator& evaluator) {
    std::vector<Judgement> found;
    for (const WindowGroup& group : groups) {
        const Judgements judged = judged_members(group, members);
        found.push_back(judged.empty() ? members[group.members.front()] : judge(judged, evaluator));
    }
    return found;
}

}  // namespace

bool is_by_best_room(const Rule& rule) {
    return rule.judged_by == JudgedBy::best || rule.share;
}

WindowVerdicts judge_windows(const Windows& windows, const Sensors& sensors, const Comparison& comparison,
                             const RuleEvaluator& evaluator) {
    WindowVerdicts all;
    for (const BuildingWindow& window : windows.windows) {
        const Sensor& sensor = sensors[window.sensor];
        all.windows.push_back(judgement_of(comparison.reading(window.sensor, sensor.is_on_proposal),
                                           all.windows.size(), evaluator));
        all.windows.back().is_skylight = sensor.normal.z > 0.99F;
        all.windows.back().verdict = evaluator.of_sensor(sensor, window.sensor, comparison);
    }
    all.rooms = judge_groups(windows.rooms, all.windows, judge_room, evaluator);
    all.dwellings = judge_groups(windows.dwellings, all.rooms, judge_dwelling, evaluator);
    all.properties = judge_groups(windows.properties, all.dwellings, judge_property, evaluator);
    return all;
}

}  // namespace sunfield
