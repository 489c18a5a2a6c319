#include "study/wind/wind_rule.h"

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "document/rule_file.h"
#include "scene/result_overlay.h"

namespace sunfield {

namespace {

constexpr std::array<const char*, 4> shipped_names{"lawson-2001", "lawson-lddc", "city-of-london",
                                                   "nen-8100"};

/// A scale as its file has it.
struct WrittenScale {
    std::vector<std::string> names;
    std::vector<Srgb> colors;
    std::vector<double> speeds_m_s;
    std::vector<double> percents;
};

template <class Value>
RuleKeys::mapped_type list_key(std::vector<Value>& values, Range range = {}) {
    return [&values, range](const std::string& text) {
        for (const std::string_view item : split(text, ",")) {
            parse_value(item, range, values.emplace_back());
        }
    };
}

void add_keys(const std::string& prefix, WrittenScale& scale, RuleKeys& keys) {
    keys[prefix + "_classes"] = list_key(scale.names);
    keys[prefix + "_colors"] = list_key(scale.colors);
    keys[prefix + "_speeds"] = list_key(scale.speeds_m_s, {0.1, 60});
    keys[prefix + "_percents"] = list_key(scale.percents, {0.001, 99});
}

bool is_level(const std::vector<double>& values) {
    return std::ranges::count(values, values.front()) == std::ssize(values);
}

bool rises(const std::vector<double>& values) {
    return std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
}

WindScale checked(const WrittenScale& written, const char* prefix, const std::string& file) {
    const std::size_t count = written.names.size();
    if (count < 2 || count > ResultOverlay::ramp_stops || written.colors.size() != count ||
        written.speeds_m_s.size() != count - 1 || written.percents.size() != count - 1) {
        refuse(
            "{0}: {1}_classes must list from 2 to {2} names with no commas in them, {1}_colors as many "
            "colours, and {1}_speeds and "
            "{1}_percents one number fewer each, since the last class has no limit.",
            file, prefix, ResultOverlay::ramp_stops);
    }
    if (!(rises(written.speeds_m_s) && is_level(written.percents)) &&
        !(is_level(written.speeds_m_s) && rises(written.percents))) {
        refuse(
            "{0}: of {1}_speeds and {1}_percents, one must rise from class to class, and the other stay the "
            "same.",
            file, prefix);
    }
    WindScale scale{{}, written.speeds_m_s, written.percents};
    for (std::size_t n = 0; n < count; ++n) {
        scale.classes.push_back({written.names[n], written.colors[n]});
    }
    return scale;
}

WindRule parse_wind_rule(std::string_view text, const std::string& file) {
    WindRule rule;
    rule.name = std::filesystem::path(file).stem().string();
    rule.title = rule.name;
    WrittenScale comfort;
    WrittenScale safety;
    RuleKeys keys{{"title", rule_key(rule.title)},
                  {"source", rule_key(rule.source)},
                  {"height", rule_key(rule.height_m, {0.5, highest_head_m})},
                  {"gusts", rule_key(rule.counts_gusts)},
                  {"period", [&](const std::string& value) {
                       rule.is_by_worst_season = parse_choice(value, {"year", "worst season"}) == 1;
                   }}};
    add_keys("comfort", comfort, keys);
    add_keys("safety", safety, keys);
    read_rule_keys(text, file, "a wind rule", keys);
    rule.comfort = checked(comfort, "comfort", file);
    rule.safety = checked(safety, "safety", file);
    return rule;
}

}  // namespace

bool WindScale::goes_by_speed() const {
    return is_level(percents);
}

std::size_t WindScale::class_of(double figure) const {
    const std::vector<double>& limits = goes_by_speed() ? speeds_m_s : percents;
    return std::ranges::lower_bound(limits, figure) - limits.begin();
}

std::string WindScale::description() const {
    std::vector<std::string> parts;
    for (std::size_t n = 0; n + 1 < classes.size(); ++n) {
        parts.push_back(goes_by_speed() ? fmt::format("{} up to {:g} m/s", classes[n].name, speeds_m_s[n])
                                        : fmt::format("{} up to {:g}%", classes[n].name, percents[n]));
    }
    return fmt::format("{}: {}, and otherwise {}",
                       goes_by_speed() ? fmt::format("the speed exceeded in {:g}% of hours", percents.front())
                                       : fmt::format("the share of hours over {:g} m/s", speeds_m_s.front()),
                       join(parts), classes.back().name);
}

std::vector<WindRule> wind_rules_in(std::string_view list) {
    std::vector<WindRule> rules;
    for (const std::string_view item : split(list, ",")) {
        const std::string name(item);
        const bool is_file = ending_of(name) == ".toml";
        if (!is_file && wind_rule_source(lower(name) + ".toml").empty()) {
            refuse("there is no wind rule {}. Choose from {}, or give a .toml file of your own.",
                   in_quotes(name), join({shipped_names.begin(), shipped_names.end()}));
        }
        WindRule rule = is_file ? parse_wind_rule(read_rule_file(name), name)
                                : parse_wind_rule(describe_wind_rules(name), lower(name));
        if (std::ranges::count(rules, rule.name, &WindRule::name) > 0) {
            refuse("two of the wind rules are named {}. Leave one out, or rename its file.",
                   in_quotes(rule.name));
        }
        rules.push_back(std::move(rule));
    }
    return rules;
}

std::string describe_wind_rules(std::string_view name) {
    if (!name.empty()) {
        return std::string(wind_rule_source(lower(trim(name)) + ".toml"));
    }
    std::string text;
    for (const char* one : shipped_names) {
        text += fmt::format("{:<20}{}\n", one, parse_wind_rule(describe_wind_rules(one), one).title);
    }
    return text;
}

}  // namespace sunfield
