#include "study/impact/rule.h"

#include <algorithm>

#include "core/fail.h"
#include "document/rule_file.h"

namespace sunfield {
namespace {

RuleKeys keys_of(Rule& rule) {
    const auto choice = [](const std::string& text, const std::vector<std::string>& names) {
        return parse_choice(text, names);
    };
    return {{"title", rule_key(rule.title)},
            {"source", rule_key(rule.source)},
            {"applies_to",
             [&, choice](const std::string& text) {
                 rule.applies_to = static_cast<Receptor>(choice(text, {"spaces", "facades"}));
             }},
            {"measure",
             [&, choice](const std::string& text) {
                 rule.measure =
                     static_cast<Measure>(choice(text, {"sun_hours", "sky_component", "probable_sun"}));
             }},
            {"clock",
             [&, choice](const std::string& text) {
                 rule.clock = static_cast<ClockKind>(choice(text, {"solar", "clock", "standard"}));
             }},
            {"dates", rule_key(rule.dates)},
            {"window", rule_key(rule.window)},
            {"margin", rule_key(rule.margin_min, {0, 360})},
            {"min_altitude", rule_key(rule.min_altitude_deg, {0, 60})},
            {"min_spell", rule_key(rule.min_spell_min, {0, 240})},
            {"step", rule_key(rule.most_step_min, {0.1, 60})},
            {"height", rule_key(rule.height_m, {0.01, 100})},
            {"facing_within", rule_key(rule.facing_within_deg, {0, 180})},
            {"trees", rule_key(rule.trees)},
            {"refraction", rule_key(rule.refraction)},
            {"needs", rule_key(rule.needs, {0, 100})},
            {"needs_winter", rule_key(rule.needs_winter, {0, 100})},
            {"share", rule_key(rule.share, {0, 1})},
            {"ratio", rule_key(rule.ratio, {0, 1})},
            {"min_loss", rule_key(rule.min_loss, {0, 100})},
            {"sunward", rule_key(rule.sunward)},
            {"judged_by", [&, choice](const std::string& text) {
                 rule.judged_by = static_cast<JudgedBy>(choice(text, {"worst", "best"}));
             }}};
}

void check_days(const Assignment& one) {
    if (one.key == "dates") {
        static_cast<void>(parse_dates(one.value, 2024, one.key));
    } else if (one.key == "window") {
        static_cast<void>(parse_window(one.value, one.key));
    }
}

Rule parse_rule(std::string_view text, const std::string& file) {
    Rule rule;
    rule.written = read_rule_keys(text, file, "a rule", keys_of(rule), check_days);
    if (rule.sunward && (rule.measure != Measure::sun_hours || rule.applies_to != Receptor::facades)) {
        refuse("{}: sunward serves only a rule that measures sun_hours on facades. Leave it out.", file);
    }
    if (rule.share && rule.judged_by == JudgedBy::best) {
        refuse(
            "{}: a place is judged either by a share of it or by its best sensor. Leave out share or "
            "judged_by.",
            file);
    }
    if (rule.min_loss > 0 && (!rule.ratio || rule.share)) {
        refuse("{}: min_loss serves only a rule that has a ratio and no share.", file);
    }
    rule.title = rule.title.empty() ? std::filesystem::path(file).filename().string() : rule.title;
    return rule;
}

std::vector<std::string> shipped_names() {
    const std::vector<std::string_view> names = split(trim(rule_source("names.txt")), ";");
    return {names.begin(), names.end()};
}

std::string_view shipped(std::string_view name) {
    const std::string_view text = rule_source(lower(trim(name)) + ".toml");
    if (text.empty()) {
        refuse(
            "there is no rule {}. Did you mean {}? `sunfield rules` lists them, and a file of your own must "
            "end in .toml.",
            in_quotes(name), nearest_word(name, shipped_names()));
    }
    return text;
}

}  // namespace

std::optional<Rule> chosen_rule(const StudySettings& settings) {
    const std::string& path = settings.rule_file.path;
    if (path.empty()) {
        return settings.rule.empty() ? std::nullopt
                                     : std::optional(parse_rule(shipped(settings.rule), settings.rule));
    }
    return parse_rule(read_rule_file(path), path);
}

std::string describe_rules(std::string_view name) {
    if (!name.empty()) {
        return std::string(shipped(name));
    }
    std::string text;
    for (const std::string& one : shipped_names()) {
        text += fmt::format("{:<20}{}\n", one, parse_rule(shipped(one), one).title);
    }
    return text;
}

}  // namespace sunfield
