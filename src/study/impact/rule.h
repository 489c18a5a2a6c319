#pragma once

#include <optional>
#include <string>
#include <vector>

#include "settings/resolve.h"
#include "study/sunlight/days.h"

namespace sunfield {

enum class Measure { sun_hours, sky_component, probable_sun };
enum class Receptor { spaces, facades };
enum class JudgedBy { worst, best };

/// A sunlight rule, as its file has it: docs/rules.md explains each key.
struct Rule {
    std::string title;
    std::string source;
    Receptor applies_to = Receptor::spaces;
    Measure measure = Measure::sun_hours;
    std::string dates;
    std::optional<ClockKind> clock;
    std::string window;
    double margin_min = 0;
    double min_altitude_deg = 0;
    double min_spell_min = 0;
    double most_step_min = 60;
    std::optional<double> height_m;
    double facing_within_deg = 180;
    std::optional<bool> trees;
    std::optional<bool> refraction;
    std::optional<double> needs;
    double needs_winter = 0;
    std::optional<double> share;
    std::optional<double> ratio;
    double min_loss = 0;
    JudgedBy judged_by = JudgedBy::worst;
    bool sunward = false;
    Assignments written;  ///< Every key as the file has it, for the report.
};

/// Reads the rule that `study.rule_file` or `study.rule` names, and returns nothing if neither is set. Throws
/// InputError for a bad rule, with the line of a bad key.
[[nodiscard]] std::optional<Rule> chosen_rule(const StudySettings& settings);

/// Returns the text of the named built-in rule's file, or for an empty name a line about each built-in rule.
[[nodiscard]] std::string describe_rules(std::string_view name);

/// Returns a file of `rules/`, which the build embeds, or empty text if there is no such file. The name
/// "names.txt" gives the list of rules.
[[nodiscard]] std::string_view rule_source(std::string_view name);

}  // namespace sunfield
