#include <algorithm>

#include "core/fail.h"
#include "import/fields.h"
#include "import/overlay.h"
#include "study/account.h"
#include "study/impact_tables.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_dates = 12;

/// Shadows are followed this far, in heights of the proposal: that of a sun 9.5 degrees up.
constexpr double longest_shadow = 6;

/// The stricter of the rule and the settings.
Timing timing_under(const Rule& rule, const Commission& job) {
    Timing timing = timing_of(job);
    timing.clock = rule.clock.value_or(timing.clock);
    if (timing.clock != ClockKind::solar && timing.zone.empty()) {
        refuse(
            "this rule goes by the clock, so it needs a time zone. Add one, such as --tz America/New_York.");
    }
    const glm::dvec2 window = parse_window(rule.window, "window");
    timing.window = {std::max(timing.window.x, window.x), std::min(timing.window.y, window.y)};
    if (timing.window.x >= timing.window.y) {
        refuse("this rule counts the sun only within {}, and --window {} leaves none of that.", rule.window,
               job.settings.study.window);
    }
    timing.refraction = rule.refraction.value_or(timing.refraction);
    timing.margin_min = rule.margin_min;
    timing.min_altitude_deg = std::max(timing.min_altitude_deg, rule.min_altitude_deg);
    timing.min_spell_min = std::max(timing.min_spell_min, rule.min_spell_min);
    timing.step_min =
        std::min(job.settings.study.step_min.value_or(job.model.site.survey.points.empty() ? 1 : 1.0 / 6),
                 rule.most_step_min);
    return timing;
}

/// As far as the proposal can matter, with the whole of each building there, and of each open space near it.
Box2 area_in_reach(const Commission& job, const std::vector<SunSteps>& days) {
    const Scene& scene = job.model.scene;
    const Box3 proposal = proposal_bounds(scene);
    Box2 reach =
        plan(proposal).grown(days.empty() ? 4 * proposal.size().z : std::max(0.3 * proposal.size().z, 20.0));
    for (const SunSteps& day : days) {
        reach.add(shadow_reach(scene, day.rays, longest_shadow).grown(5));
    }
    Box2 box = reach;
    for (const Building& building : job.model.site.buildings) {
        box.add(reach.overlap(bounds(building.footprint)).empty() ? Box2()
                                                                  : bounds(building.footprint).grown(1));
    }
    for (const OpenSpace& space : job.model.site.survey.spaces) {
        box.add(reach.grown(100).overlap(bounds(space.area)).empty() ? Box2() : bounds(space.area));
    }
    return box;
}

std::vector<Comparison> compare(const Commission& job, const Rule& rule, const Tracing& tracing,
                                const std::vector<Date>& dates, const std::vector<SunSteps>& days,
                                double min_spell_min, Account& account) {
    const Site& site = job.model.site;
    const Foliage foliage(job.settings.study, site.origin);
    std::vector<Comparison> all(std::max<std::size_t>(days.size(), 1));
    for (std::size_t i = 0; i < days.size(); ++i) {
        ByWorld<DayOfSun> day = trace_day(tracing, days[i], min_spell_min, both_worlds, true,
                                          glm::dvec2(i, i + 1) / static_cast<double>(days.size()));
        all[i] = {dates[i].text(),
                  {{std::move(day[0].hours), std::move(day[1].hours)}},
                  {},
                  {{std::move(day[0].spells), std::move(day[1].spells)}}};
    }
    if (rule.measure == Measure::sky_component) {
        const ByWorld<SkyView> sky = trace_sky(tracing, foliage, both_worlds);
        all[0].values = {{sky[0].component_pct, sky[1].component_pct}};
        account.method.emplace_back(sky_method);
    } else if (rule.measure == Measure::probable_sun) {
        const WeatherYear year = weather_year(site.survey.weather, site.origin, job.settings, job.observer);
        const ByWorld<ProbableSun> sun = trace_probable_sun(tracing, year, foliage, both_worlds);
        all[0].values = {{sun[0].year_pct, sun[1].year_pct}};
        all[0].winter = {{sun[0].winter_pct, sun[1].winter_pct}};
        account.parameters.push_back({"Weather", year.source});
        account.method.emplace_back(probable_sun_method);
    }
    return all;
}

void describe(const Rule& rule, bool compares, Account& account) {
    for (const Assignment& key : rule.written) {
        if (key.key != "format") {
            account.parameters.push_back({"Rule: " + key.key, key.value});
        }
    }
    if (compares) {
        account.method.push_back(
            fmt::format("Each sensor is traced with and without the proposal, so none lies on or in it, or "
                        "on what it replaces. Unless an area is given, its shadows are "
                        "followed for up to {:g} times its height. A building's or a space's figures are "
                        "means by area, and its new shadow lasts while it lies on any part.",
                        longest_shadow));
    }
    if (rule.needs) {
        account.method.emplace_back(rule.share
                                        ? "A place passes if the rule's share of it has what is needed."
                                        : "A building has the verdict of its worst sensor. Where the windows "
                                          "are is not known, unless they are given as points.");
        account.method.emplace_back(
            "The rule's parameters are printed here so that they can be checked. This report certifies "
            "nothing.");
    }
}

/// Of those whose figures are not for all of them, or that have none though they are in the region.
void warn_of_spaces(const Commission& job, const Findings& findings) {
    const Site& site = job.model.site;
    std::vector<const Footprint*> proposed;
    for (const Building& building : site.buildings) {
        proposed.insert(proposed.end(), building.phase == Phase::proposed ? 1 : 0, &building.footprint);
    }
    const Box2 plot = plan(proposal_bounds(job.model.scene));
    std::map<std::string, std::vector<std::string>> troubles;
    for (std::size_t i = 0; i < site.survey.spaces.size() && !findings.is_of_points; ++i) {
        const auto& [name, shape, row] = site.survey.spaces[i];
        const bool is_listed = std::ranges::count(findings.spaces.subjects, i) > 0;
        const double built =
            plot.overlap(bounds(shape)).empty() ? 0 : 1 - area(uncovered(shape, proposed)) / area(shape);
        if (built > 0.02) {
            troubles["the proposal is built on open space, and only what it leaves is measured"].push_back(
                fmt::format("{} ({:.0f}% lost)", name, 100 * built));
        } else if (is_listed == findings.region.cuts(shape)) {
            troubles[is_listed ? "some open space lies only partly in the area studied, and its figures are "
                                 "for that part"
                               : "some open space has no sensor on its ground, so it has no figures"]
                .push_back(name);
        }
    }
    for (const auto& [trouble, names] : troubles) {
        job.observer.warning(fmt::format("{}: {}.", trouble, list_some(names)));
    }
}

/// A window that was given no direction would be judged as if it were a skylight.
void check_windows(const Commission& job, const Rule& rule) {
    const std::vector<SurveyPoint>& points = job.model.site.survey.points;
    const std::size_t upward = std::ranges::count(points, glm::dvec3(0, 0, 1), &SurveyPoint::normal);
    if (rule.applies_to != Receptor::facades || upward == 0) {
        return;
    }
    if (upward == points.size() && rule.measure != Measure::sun_hours) {
        refuse(
            "this rule is for windows, but every point faces up. Give the way that each faces in columns "
            "normal_east and normal_north.");
    }
    job.observer.warning(fmt::format(
        "this rule is for windows, but {} with no normal_east or normal_north will be judged facing up.",
        counted(upward, "point")));
}

/// All that a rule could judge.
Box2 site_and_spaces(const Commission& job) {
    Box2 box = whole_site(job.model.scene);
    std::ranges::for_each(job.model.site.survey.spaces,
                          [&](const OpenSpace& space) { box.add(bounds(space.area)); });
    return box;
}

}  // namespace

Findings study_impact(const Commission& job) {
    const Site& site = job.model.site;
    const StudySettings& study = job.settings.study;
    const bool compares = job.model.summary.buildings.proposed > 0;
    Rule rule = chosen_rule(study).value_or(Rule());
    rule.ratio = compares ? rule.ratio : std::nullopt;
    if (rule.measure == Measure::probable_sun && !site.survey.weather) {
        refuse(
            "this rule counts probable sunlight hours, so it needs weather. Add an EPW file to the inputs.");
    }
    check_windows(job, rule);
    const Timing timing = timing_under(rule, job);
    const std::vector<Date> dates =
        rule.measure == Measure::sun_hours ? dates_of(job, rule.dates) : std::vector<Date>();
    if (dates.size() > most_dates) {
        refuse(
            "an impact is told day by day, for {} days at most. For a longer time, run sun-hours with and "
            "without the proposal.",
            most_dates);
    }
    if (!study.dates.empty() && !rule.dates.empty()) {
        job.observer.warning(fmt::format("the rule's own day is {}, but {} was used as asked.", rule.dates,
                                         dates_text(dates)));
    }
    std::vector<SunSteps> days(dates.size());
    std::ranges::transform(dates, days.begin(),
                           [&](Date date) { return sun_steps(date, timing, Foliage(study, site.origin)); });

    Findings findings;
    const std::string occasion = dates.empty() ? "" : dates_text(dates) + ", " + timing.clock_name();
    findings.account = {
        compares ? "Impact of the proposal" : "Sunlight by a rule",
        rule.title.empty() || occasion.empty() ? rule.title + occasion : rule.title + "; " + occasion,
        {},
        {},
        {}};
    const bool is_on_facades = rule.applies_to == Receptor::facades;
    const Footprint area = compares || (!is_on_facades && !site.survey.spaces.empty())
                               ? named_area(site, study)
                               : area_or_boundary(job);
    const Placing placing{.facades = true,
                          .height_m = is_on_facades ? study.height_m : rule.height_m.value_or(study.height_m),
                          .row_m = is_on_facades ? rule.height_m : std::nullopt,
                          .in_both_worlds = true};
    const Box2 box = !area.empty() ? bounds(area)
                     : compares    ? area_in_reach(job, days)
                                   : site_and_spaces(job);
    const double traced = static_cast<double>(std::max<std::size_t>(days.size(), 2));
    findings.is_whole_site = area.empty() && !compares && site.survey.points.empty();
    const std::unique_ptr<Casters> casters =
        set_up(job, box, area, placing, {.usual = 2e6 / traced, .most = 16e6 / traced},
               study.trees && rule.trees.value_or(true), findings);
    if (!days.empty()) {
        findings.day = dates.front().text();
        job.observer.note("Days: " + occasion);
        findings.account.parameters.push_back({"Days", dates_text(dates)});
        describe_timing(timing, findings.account);
    }
    const auto comparisons = std::make_shared<const std::vector<Comparison>>(
        compare(job, rule, Tracing(*casters, findings.sensors, job.observer, findings.allotment), dates, days,
                timing.min_spell_min, findings.account));
    if (job.ledger.is_shard()) {
        return findings;
    }
    tabulate_impact(job, rule, comparisons, compares, findings);
    describe(rule, compares, findings.account);
    warn_of_spaces(job, findings);
    return findings;
}

}  // namespace sunfield
