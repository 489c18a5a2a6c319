#pragma once

#include "study/impact/assessment.h"
#include "study/windows/windows.h"

namespace sunfield {

/// The verdict on a window, a room, a dwelling or a property.
struct Judgement {
    Verdict verdict = Verdict::none;
    Reading reading{};       ///< The light of the window or the room that decides the verdict.
    std::size_t window = 0;  ///< The index of that window, or of one of that room's.
    ByScenario<double>
        meeting{};  ///< 1 if it meets the rule and else 0; for a property, the mean of its dwellings'.
    bool is_skylight = false;
};

/// The judgements of one day, in the order of the lists in `Windows`.
struct WindowVerdicts {
    std::vector<Judgement> windows;
    std::vector<Judgement> rooms;
    std::vector<Judgement> dwellings;
    std::vector<Judgement> properties;
};

/// Tells whether the rule is met by one room of a dwelling, and not by each.
[[nodiscard]] bool is_by_best_room(const Rule& rule);

/// Judges the windows, then the rooms, the dwellings and the properties.
///
/// A room has the mean sky component of its windows, or the sun of its best, and skylights count only if it
/// has no others. A dwelling has the verdict of its best room or of its worst. A property has that of its
/// worst dwelling, unless the rule asks only for a share.
[[nodiscard]] WindowVerdicts judge_windows(const Windows& windows, const Sensors& sensors,
                                           const Comparison& comparison, const RuleEvaluator& evaluator);

}  // namespace sunfield
