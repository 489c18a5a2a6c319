#include "study/wind/comfort.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "study/wind/comfort_summary.h"
#include "study/wind/exceedance.h"

namespace sunfield {

namespace {

/// The figures by which a rule judges each sensor in one state of the site.
struct Figures {
    std::array<std::vector<float>, period_names.size()> comfort;
    std::vector<float> safety;
};

float figure_of(const WindScale& scale, const LocalClimate& climate) {
    return static_cast<float>(scale.goes_by_speed() ? climate.speed_exceeded(scale.percents.front())
                                                    : climate.percent_over(scale.speeds_m_s.front()));
}

Figures figures_for(const WindFindings& findings, const WindRose& rose, const WindRule& rule,
                    const WindState& state, const StudyResult& result) {
    const std::vector<Approach>& approaches = findings.job.approaches;
    const double lift_m = result.is_of_points ? 0 : rule.height_m - findings.job.rules.front().height_m;
    Figures figures{{}, std::vector(result.sensors.size(), no_value)};
    figures.comfort.fill(figures.safety);
    tbb::parallel_for(std::size_t{0}, result.sensors.size(), [&](std::size_t sensor) {
        std::vector<glm::vec2> ratios;
        for (std::size_t n = 0; n < approaches.size(); ++n) {
            const auto ratio = [&](const SolvedWind& wind) {
                return effective_speed(findings.at(result.sensors[sensor], state, wind, lift_m),
                                       rule.counts_gusts) /
                       approaches[n].station_m_s;
            };
            ratios.emplace_back(ratio(state.winds[n].front()), ratio(state.winds[n].back()));
        }
        for (std::size_t period = 0; period < period_names.size() && !std::isnan(ratios.front().x);
             ++period) {
            const LocalClimate climate(rose.periods.at(period), ratios);
            figures.comfort.at(period)[sensor] = figure_of(rule.comfort, climate);
            figures.safety[sensor] = period == 0 ? figure_of(rule.safety, climate) : figures.safety[sensor];
        }
    });
    for (std::size_t season = 1; rule.is_by_worst_season && season < period_names.size(); ++season) {
        std::vector<float>& worst = figures.comfort.front();
        std::ranges::transform(figures.comfort.at(season), season == 1 ? figures.comfort[1] : worst,
                               worst.begin(), [](float a, float b) { return std::max(a, b); });
    }
    return figures;
}

int decimals_of(const WindScale& scale) {
    return scale.goes_by_speed() || scale.percents.front() >= 1 ? 2 : 3;
}

/// A class goes by the figure as it is printed, so that the two cannot seem to disagree.
ResultColumn classes_of(ResultColumn column, const WindScale& scale, std::span<const float> figures) {
    const double steps = std::pow(10, decimals_of(scale));
    column.classes = scale.classes;
    std::ranges::transform(figures, std::back_inserter(column.numbers), [&](float figure) {
        return std::isnan(figure)
                   ? figure
                   : static_cast<float>(scale.class_of(std::nearbyint(figure * steps) / steps));
    });
    return column;
}

/// `name` is "comfort" or "safety", with the rule's name after it for any rule but the first.
ResultColumn figure_column(const std::string& name, const WindScale& scale, std::vector<float> figures,
                           const WindState& state) {
    ResultColumn column =
        scale.goes_by_speed()
            ? state.named(
                  {name + "_speed", fmt::format("Speed exceeded in {:g}% of hours", scale.percents.front()),
                   units::metres_a_second},
                  "_m_s")
            : state.named({name + "_exceedance", fmt::format("Hours over {:g} m/s", scale.speeds_m_s.front()),
                           units::percent},
                          "_pct");
    column.decimals = decimals_of(scale);
    column.numbers = std::move(figures);
    column.ramp = speed_ramp();
    return column;
}

std::string suffix_for(const WindRule& rule) {
    std::string suffix = "_" + lower(rule.name);
    std::ranges::replace_if(
        suffix, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return suffix;
}

void add_rule(const WindFindings& findings, const WindRose& rose, const WindRule& rule, StudyResult& result) {
    const bool is_first = &rule == findings.job.rules.data();
    const std::string suffix = is_first ? "" : suffix_for(rule);
    JudgedWind judged{rule, suffix, findings.job.rules.size() > 1 ? " by " + rule.name : "", {}, {}, {}, {}};
    std::vector<ResultColumn> speeds;
    std::vector<ResultColumn> rest;
    for (const WindState& state : findings.states) {
        const Figures figures = figures_for(findings, rose, rule, state, result);
        const std::string period = rule.is_by_worst_season ? " in the worst season" : "";
        judged.comfort.push_back(
            classes_of(state.named({"comfort" + suffix, "Comfort" + period + judged.by_rule}), rule.comfort,
                       figures.comfort.front()));
        judged.safety.push_back(classes_of(state.named({"safety" + suffix, "Safety" + judged.by_rule}),
                                           rule.safety, figures.safety));
        speeds.push_back(figure_column("comfort" + suffix, rule.comfort, figures.comfort.front(), state));
        rest.push_back(as_detail(figure_column("safety" + suffix, rule.safety, figures.safety, state)));
        for (std::size_t season = 1; season < period_names.size(); ++season) {
            const std::string name = period_names.at(season);
            rest.push_back(as_detail(classes_of(state.named({fmt::format("comfort{}_{}", suffix, name),
                                                             "Comfort in " + name + judged.by_rule}),
                                                rule.comfort, figures.comfort.at(season))));
            if (!state.is_before()) {
                judged.seasons.push_back(rest.back());
            }
        }
    }
    if (speeds.size() > 1) {
        speeds.push_back(change_between(
            speeds[0], speeds[1],
            "comfort" + suffix +
                (rule.comfort.goes_by_speed() ? "_speed_change_m_s" : "_exceedance_change_pct")));
    }
    for (const std::vector<ResultColumn>* columns : {&speeds, &rest}) {
        for (ResultColumn column : *columns) {
            column.qualifier = column.classes.empty() && !judged.by_rule.empty() ? rule.name : "";
            judged.others.push_back(std::move(column));
        }
    }
    for (const std::vector<ResultColumn>* columns : {&judged.comfort, &judged.safety, &judged.others}) {
        result.columns.insert(result.columns.end(), columns->begin(), columns->end());
    }
    summarise_comfort(findings, judged, result);
    result.report.thresholds.push_back(fmt::format("{}, at {:g} m. Comfort goes by {}. Safety goes by {}.",
                                                   rule.title, rule.height_m, rule.comfort.description(),
                                                   rule.safety.description()));
}

}  // namespace

void add_comfort(const WindFindings& findings, const WindRose& rose, StudyResult& result) {
    findings.context.observer.progress("Counting the windy hours", -1);
    for (const WindRule& rule : findings.job.rules) {
        add_rule(findings, rose, rule, result);
    }
    result.shown = "comfort";
}

}  // namespace sunfield
