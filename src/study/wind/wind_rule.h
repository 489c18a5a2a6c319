#pragma once

#include "study/result_column.h"

namespace sunfield {

/// Classes of wind, from the calmest. A place has the first class whose speed it exceeds in at most that
/// class's percentage of hours. The last class has no limit.
struct WindScale {
    std::vector<ResultClass> classes;
    std::vector<double> speeds_m_s;
    std::vector<double> percents;

    /// Tells whether the classes differ by their speeds alone. If not, they differ by their percentages
    /// alone.
    [[nodiscard]] bool goes_by_speed() const;

    /// Returns the class for a figure, which is a speed or a percentage according to `goes_by_speed`.
    [[nodiscard]] std::size_t class_of(double figure) const;

    /// Returns the thresholds as a phrase.
    [[nodiscard]] std::string description() const;
};

/// Criteria for the comfort and the safety of people in the wind.
struct WindRule {
    std::string name;  ///< A built-in rule's name, or the stem of its file.
    std::string title;
    std::string source;
    double height_m = 1.5;
    bool counts_gusts = false;  ///< Whether the gust's equivalent mean counts where it exceeds the mean.
    bool is_by_worst_season = false;  ///< Whether comfort is that of the worst season, and not of the year.
    WindScale comfort;
    WindScale safety;
};

/// The highest that a rule may measure above a floor.
inline constexpr double highest_head_m = 2;

/// Reads a list of built-in rules and .toml files. Throws InputError.
[[nodiscard]] std::vector<WindRule> wind_rules_in(std::string_view list);

/// Returns the list of the built-in rules, or with a name the text of that one, or nothing if there is none.
[[nodiscard]] std::string describe_wind_rules(std::string_view name);

/// Returns a file of rules/wind/, which the build embeds, or nothing if there is none.
[[nodiscard]] std::string_view wind_rule_source(std::string_view name);

}  // namespace sunfield
