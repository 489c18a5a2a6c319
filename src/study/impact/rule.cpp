#include "study/impact/rule.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "core/fail.h"
#include "document/site_file.h"
#include "geo/files.h"

namespace sunfield {
namespace {

constexpr int rule_format = 1;
constexpr std::uintmax_t largest_rule_file = 10'000;

using Keys = std::map<std::string, std::function<void(const std::string&)>>;

Keys keys_of(Rule& rule) {
    const auto value = [](auto& member, Range range = {}) {
        return [&member, range](const std::string& text) { parse_value(text, range, member); };
    };
    const auto choice = [](const std::string& text, const std::vector<std::string>& names) {
        return parse_choice(text, names);
    };
    return {{"format",
             [](const std::string& text) {
                 int format = 0;
                 parse_value(text, {rule_format, rule_format}, format);
             }},
            {"title", value(rule.title)},
            {"source", value(rule.source)},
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
            {"dates", value(rule.dates)},
            {"window", value(rule.window)},
            {"margin", value(rule.margin_min, {0, 360})},
            {"min_altitude", value(rule.min_altitude_deg, {0, 60})},
            {"min_spell", value(rule.min_spell_min, {0, 240})},
            {"step", value(rule.most_step_min, {0.1, 60})},
            {"height", value(rule.height_m, {0.01, 100})},
            {"facing_within", value(rule.facing_within_deg, {0, 180})},
            {"trees", value(rule.trees)},
            {"refraction", value(rule.refraction)},
            {"needs", value(rule.needs, {0, 100})},
            {"needs_winter", value(rule.needs_winter, {0, 100})},
            {"share", value(rule.share, {0, 1})},
            {"ratio", value(rule.ratio, {0, 1})},
            {"min_loss", value(rule.min_loss, {0, 100})},
            {"sunward", value(rule.sunward)},
            {"judged_by", [&, choice](const std::string& text) {
                 rule.judged_by = static_cast<JudgedBy>(choice(text, {"worst", "best"}));
             }}};
}

void read_key(const Keys& keys, const Assignment& one) {
    if (!keys.contains(one.key)) {
        std::vector<std::string> names(keys.size());
        std::ranges::transform(keys, names.begin(), &Keys::value_type::first);
        refuse("a rule has no key {}. Did you mean {}?", in_quotes(one.key), nearest_word(one.key, names));
    }
    try {
        keys.at(one.key)(one.value);
    } catch (const InputError& expected) {
        refuse("{} is {}, but must be {}.", one.key, in_quotes(one.value), expected.what());
    }
    if (one.key == "dates") {
        static_cast<void>(parse_dates(one.value, 2024, one.key));
    } else if (one.key == "window") {
        static_cast<void>(parse_window(one.value, one.key));
    }
}

Rule parse_rule(std::string_view text, const std::string& file) {
    Rule rule;
    const Keys keys = keys_of(rule);
    for (const auto& [line, one] : read_flat_toml(text, file)) {
        try {
            read_key(keys, one);
        } catch (const InputError& error) {
            refuse("{}:{}: {}", file, line, error.what());
        }
        rule.written.push_back(one);
    }
    if (!assigns(rule.written, "format")) {
        refuse("{}: a rule file starts with the line: format = {}", file, rule_format);
    }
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
    require_readable(path);
    if (!std::filesystem::is_regular_file(path) || std::filesystem::file_size(path) > largest_rule_file) {
        refuse("{}: a rule is one file of at most {} bytes.", path, grouped(largest_rule_file));
    }
    return parse_rule((std::ostringstream() << std::ifstream(path).rdbuf()).str(), path);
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
