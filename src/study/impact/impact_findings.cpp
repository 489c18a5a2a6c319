#include "study/impact/impact_findings.h"

#include <fmt/format.h>

#include <array>

#include "core/text.h"

namespace sunfield {
namespace {

std::string factor_text(double factor) {
    return factor == 2 ? "doubled" : factor == 0.5 ? "halved" : fmt::format("multiplied by {:g}", factor);
}

std::string need_of(const Rule& rule, std::span<const Date> dates) {
    const double needs = rule.needs.value_or(0);
    if (rule.measure == Measure::sky_component) {
        return fmt::format("a vertical sky component of {:g}%", needs);
    }
    if (rule.measure == Measure::probable_sun) {
        return fmt::format(
            "{:g}% of the year's probable sunlight hours{}", needs,
            rule.needs_winter > 0 ? fmt::format(", with {:g}% in winter", rule.needs_winter) : "");
    }
    std::vector<std::string> days;
    for (const Date date : dates) {
        Calendar calendar;
        calendar.year = date.year;
        const std::string day = calendar.date_text(date.day);
        days.push_back(day.substr(0, day.rfind(' ')));
    }
    return fmt::format("{:g} hour{} of sun on {}{}", needs, needs == 1 ? "" : "s", join(days, " and "),
                       rule.window.empty() ? "" : ", within " + rule.window);
}

}  // namespace

bool ImpactFindings::harms_window(std::size_t day, std::size_t window) const {
    const Judgement& own = verdicts[day].windows[window];
    const Judgement& dwelling = verdicts[day].dwellings[windows.rooms[windows.windows[window].room].parent];
    return is_harm(own.verdict, own.reading.is_new) &&
           (!is_by_best_room(rule) || is_harm(dwelling.verdict, own.reading.is_new));
}

std::string ImpactFindings::doubt_about(Verdict verdict, bool is_new,
                                        const std::function<Verdict(const HeightTrial&)>& verdict_in) const {
    std::vector<std::string> factors;
    Verdict other = verdict;
    for (const HeightTrial& trial : trials) {
        if (const Verdict own = verdict_in(trial);
            own != Verdict::none && is_harm(own, is_new) != is_harm(verdict, is_new)) {
            other = own;
            factors.push_back(factor_text(trial.factor));
        }
    }
    if (factors.empty() || verdict == Verdict::none) {
        return "";
    }
    const char* outcome = other == Verdict::newly_fails ? "Newly fails"
                          : other == Verdict::passes    ? "Passes"
                          : is_harm(other, is_new)      ? "Fails"
                                                        : "Does not newly fail";
    return fmt::format("{} if guessed heights are {}.", outcome, join(factors, " or "));
}

ResultColumn MeasureNaming::column(const char* part, const char* label,
                                   std::optional<Scenario> scenario) const {
    ResultColumn made{fmt::format("{}{}{}", stem, part, suffix), label, unit, decimals};
    if (scenario) {
        made.position.scenario = key_of(*scenario);
        made.quantity = made.name;
        made.name = fmt::format("{}{}_{}{}", stem, part, key_of(*scenario), suffix);
    }
    return made;
}

std::string MeasureNaming::text(double value) const {
    return fmt::format("{:.{}f}{}", value, decimals, unit.symbol == "%" ? "%" : " h");
}

MeasureNaming naming_of(Measure measure) {
    constexpr std::array<MeasureNaming, 3> all{{{"sun_hours", "", {"h", "h"}, 2},
                                                {"vertical_sky_component", "_pct", {"%", "% of sky"}, 1},
                                                {"apsh", "_pct", {"%", "% of sunlight"}, 1}}};
    return all.at(static_cast<std::size_t>(measure));
}

const char* key_of(Scenario scenario) {
    return scenario == Scenario::before ? "before" : "after";
}

std::string pass_mark_of(const Rule& rule, std::span<const Date> dates, bool is_north) {
    if (!rule.needs) {
        return "";
    }
    const std::string facing =
        rule.facing_within_deg < 180
            ? fmt::format(" within {:g}° of {}", rule.facing_within_deg, is_north ? "south" : "north")
            : "";
    const double share_pct = 100 * rule.share.value_or(1);
    std::string text;
    if (rule.applies_to == Receptor::spaces) {
        text = rule.share ? fmt::format("At least {:g}% of each open space needs ", share_pct)
               : rule.judged_by == JudgedBy::best ? "Some part of each open space needs "
                                                  : "Every part of each open space needs ";
    } else if (is_by_best_room(rule)) {
        text =
            fmt::format("{} one room{} with ",
                        rule.share ? fmt::format("At least {:g}% of a building's dwellings need", share_pct)
                                   : "Each dwelling needs",
                        facing.empty() ? "" : " that faces" + facing);
    } else {
        text = fmt::format("Each room's window{} needs ", facing.empty() ? "" : " that faces" + facing);
    }
    text += need_of(rule, dates) + ".";
    if (rule.ratio) {
        text += fmt::format(
            " Below that, it is harmed if it keeps less than {:g} of what it had{}.", *rule.ratio,
            rule.min_loss > 0 ? fmt::format(" and loses more than {:g} {}", rule.min_loss,
                                            rule.measure == Measure::sun_hours ? "hours" : "points")
                              : "");
    }
    return text;
}

}  // namespace sunfield
