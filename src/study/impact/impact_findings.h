#pragma once

#include "study/impact/window_verdicts.h"

namespace sunfield {

/// What is found when the guessed heights are all multiplied by one factor.
struct HeightTrial {
    double factor = 1;
    std::vector<Comparison> comparisons;  ///< These have no sunlit intervals.
    std::vector<WindowVerdicts> windows{};
};

/// All that an impact study has measured and judged, from which its tables and drawings are made.
struct ImpactFindings {
    const StudyContext& context;
    const Rule& rule;
    RuleEvaluator evaluator;
    bool compares = false;  ///< Whether there is a proposal. If not, only the scenario "after" is reported.
    std::shared_ptr<std::vector<Comparison>> comparisons = std::make_shared<std::vector<Comparison>>();
    Windows windows{};                       ///< The windows, if the rule is judged by any.
    std::vector<WindowVerdicts> verdicts{};  ///< Their verdicts, for each comparison.
    std::vector<HeightTrial> trials{};

    /// Tells whether a verdict is the kind that the study is there to find.
    [[nodiscard]] bool is_harm(Verdict verdict, bool is_new = false) const {
        return verdict == Verdict::newly_fails || (verdict == Verdict::fails && (is_new || !compares));
    }

    /// Tells whether a window is harmed in a way that counts. Where one room is enough, that is only so in a
    /// dwelling that is harmed too.
    [[nodiscard]] bool harms_window(std::size_t day, std::size_t window) const;

    /// Returns a note such as "Passes if guessed heights are doubled.", or nothing if no trial turns the
    /// verdict. `verdict_in` gives the verdict in a trial.
    [[nodiscard]] std::string doubt_about(Verdict verdict, bool is_new,
                                          const std::function<Verdict(const HeightTrial&)>& verdict_in) const;
};

/// How a measure's columns are named.
struct MeasureNaming {
    const char* stem;
    const char* suffix;
    Unit unit;
    int decimals;

    /// Returns an empty column of the measure. `part` tells it from the others, as "_winter" does. With a
    /// scenario, the column's name also says which it is for.
    [[nodiscard]] ResultColumn column(const char* part, const char* label,
                                      std::optional<Scenario> scenario = std::nullopt) const;

    /// Formats a value for a sentence, such as "27.4%" or "1.25 h".
    [[nodiscard]] std::string text(double value) const;
};

[[nodiscard]] MeasureNaming naming_of(Measure measure);

/// Returns a scenario's step on the axis of scenarios.
[[nodiscard]] const char* key_of(Scenario scenario);

/// Returns a sentence that says in words and units what passes the rule on those days.
[[nodiscard]] std::string pass_mark_of(const Rule& rule, std::span<const Date> dates, bool is_north);

}  // namespace sunfield
