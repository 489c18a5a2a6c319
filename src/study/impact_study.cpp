#include <algorithm>
#include <set>

#include "core/fail.h"
#include "import/fields.h"
#include "study/account.h"
#include "study/impact_tables.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_dates = 12;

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

/// Returns the days to judge, which are none for a measure of the sky or of the year.
std::vector<Date> dates_under(const Rule& rule, const Commission& job) {
    std::vector<Date> dates =
        rule.measure == Measure::sun_hours ? dates_of(job, rule.dates) : std::vector<Date>();
    if (dates.size() > most_dates) {
        refuse(
            "an impact is told day by day, for {} days at most. For a longer time, run sun-hours with and "
            "without the proposal.",
            most_dates);
    }
    if (!job.settings.study.dates.empty() && !dates.empty() && !rule.dates.empty() &&
        dates != parse_dates(rule.dates, dates.front().year, "dates")) {
        job.observer.warning(fmt::format("the rule's own day is {}, but {} was used as asked.", rule.dates,
                                         dates_text(dates)));
    }
    return dates;
}

/// A beam sees out of a closed solid, so what lies inside the proposal has to be darkened here.
void darken_what_is_built_over(const Sensors& sensors, Comparison& comparison) {
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        if (!sensors[i].is_built_over) {
            continue;
        }
        comparison.values.of(World::after)[i] = 0;
        if (Values& winter = comparison.winter.of(World::after); !winter.empty()) {
            winter[i] = 0;
        }
        if (!comparison.date.empty()) {
            comparison.spells.of(World::after).clear(i);
        }
    }
}

std::vector<Comparison> compare(const Commission& job, const Rule& rule, const Tracing& tracing,
                                const std::vector<Date>& dates, const Timing& timing, Account& account) {
    const Site& site = job.model.site;
    const Foliage foliage(job.settings.study, site.origin);
    std::vector<Comparison> all(std::max<std::size_t>(dates.size(), 1));
    for (std::size_t i = 0; i < dates.size(); ++i) {
        ByWorld<DayOfSun> day = trace_day(tracing, dates[i], timing, foliage, both_worlds, true,
                                          glm::dvec2(i, i + 1) / static_cast<double>(dates.size()));
        all[i] = {dates[i].text(),
                  {{std::move(day[0].hours), std::move(day[1].hours)}},
                  {},
                  {{std::move(day[0].spells), std::move(day[1].spells)}},
                  hours_on_open_walls(sun_steps(dates[i], timing, foliage))};
    }
    if (rule.measure == Measure::sky_component) {
        const ByWorld<SkyView> sky = trace_sky(tracing, foliage, both_worlds);
        all[0].values = {{sky[0].component_pct, sky[1].component_pct}};
        account.method.emplace_back(sky_method);
    } else if (rule.measure == Measure::probable_sun) {
        const Climate climate(site.survey.weather, frame_of(job).place, job.settings, job.observer);
        const ByWorld<ProbableSun> sun = trace_probable_sun(tracing, climate, foliage, both_worlds);
        all[0].values = {{sun[0].year_pct, sun[1].year_pct}};
        all[0].winter = {{sun[0].winter_pct, sun[1].winter_pct}};
        account.parameters.push_back({"Weather", climate.source()});
        account.method.emplace_back(probable_sun_method);
    }
    for (Comparison& comparison : all) {
        darken_what_is_built_over(tracing.sensors(), comparison);
    }
    return all;
}

std::string how_it_judges(const Rule& rule) {
    std::string text =
        rule.share ? "A place passes if the rule's share of it has what is needed."
        : rule.judged_by == JudgedBy::best
            ? "A building passes if any part of its walls has what is needed, since one room of a dwelling "
              "is enough. In a block of flats, that does not show that every flat has such a room."
            : "A place passes only if every sensor that is judged has what is needed.";
    if (rule.sunward) {
        text += " Only walls that would have the hours on an open site are judged.";
    }
    if (rule.applies_to == Receptor::facades) {
        text +=
            " The figures of a building's facade are of the walls that are judged. Where the windows are is "
            "not known, unless they are given as points, and each of those is judged alone.";
    }
    return text;
}

void describe(const Rule& rule, bool compares, Account& account) {
    for (const Assignment& key : rule.written) {
        if (key.key != "format") {
            account.parameters.push_back({"Rule: " + key.key, key.value});
        }
    }
    if (compares) {
        account.method.emplace_back(
            "Each sensor lies on the site as it stands, and is traced with and without the proposal. None "
            "lies on what "
            "the proposal replaces. Whatever it is built over loses all its light, and still counts toward "
            "the area of "
            "its open space or building. A building's or a space's figures are means by area, and its new "
            "shadow lasts "
            "while it lies on any part.");
        account.method.emplace_back(rule.measure == Measure::sun_hours
                                        ? "Unless an area is given, every building and open space that the "
                                          "proposal's shadow can fall on is measured whole, however far away."
                                        : "Unless an area is given, every building within four times the "
                                          "proposal's height is measured whole.");
    }
    if (rule.needs) {
        account.method.push_back(how_it_judges(rule));
        account.method.emplace_back(
            "The rule's parameters are printed here so that they can be checked. This report certifies "
            "nothing.");
    }
}

/// Returns the open spaces that reach into the proposal's box.
std::vector<Footprint> spaces_on_plot(const Commission& job) {
    const Box2 plot = plan(proposal_bounds(job.model.scene));
    std::vector<Footprint> found;
    for (const OpenSpace& space : job.model.site.survey.spaces) {
        if (!plot.overlap(bounds(space.area)).empty()) {
            found.push_back(space.area);
        }
    }
    return found;
}

/// Says what the proposal can affect outside the area that the user chose.
void tell_of_what_is_left_out(const Commission& job, const Scope& reach, Findings& findings) {
    const Site& site = job.model.site;
    std::set<std::size_t> wholes;
    for (std::size_t i = 0; i < site.buildings.size() && (findings.placing.roofs || findings.placing.facades);
         ++i) {
        if (reach.has_building(i) && site.buildings[i].phase == Phase::lasting &&
            !site.buildings[i].footprint.empty()) {
            wholes.insert(site.buildings[i].whole);
        }
    }
    for (const std::size_t listed : findings.buildings.subjects) {
        wholes.erase(site.buildings[listed].whole);
    }
    std::size_t spaces = 0;
    for (std::size_t i = 0; i < site.survey.spaces.size() && findings.placing.ground; ++i) {
        spaces += reach.has_space(i) && std::ranges::count(findings.spaces.subjects, i) == 0 ? 1 : 0;
    }
    if (!wholes.empty() || spaces > 0) {
        findings.account.headlines.push_back(
            fmt::format("The study's area leaves out {} and {} within the proposal's reach.",
                        counted(wholes.size(), "building"), counted(spaces, "open space")));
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
    const std::vector<Date> dates = dates_under(rule, job);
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
                          .in_both_worlds = true,
                          .spaces_on_plot = spaces_on_plot(job)};
    const bool has_reach = compares && site.survey.points.empty();
    const Scope reach = has_reach ? scope_of_proposal(job, days) : Scope();
    const Scope scope = !area.empty() ? Scope{bounds(area), area}
                        : has_reach   ? reach
                                      : scope_of_site(job, site_and_spaces(job));
    const double traced = static_cast<double>(std::max<std::size_t>(days.size(), 2));
    findings.is_whole_site = area.empty() && !compares && site.survey.points.empty();
    const std::unique_ptr<Casters> casters =
        set_up(job, scope, placing, {.usual = 2e6 / traced, .most = 16e6 / traced},
               study.trees && rule.trees.value_or(true), findings);
    if (has_reach && area.empty()) {
        findings.focus = bounds({reach.ground.front()});
    }
    if (!days.empty()) {
        findings.day = dates.front().text();
        job.observer.note("Days: " + occasion);
        findings.account.parameters.push_back({"Days", dates_text(dates)});
        describe_timing(timing, findings.account);
    }
    const auto comparisons = std::make_shared<const std::vector<Comparison>>(
        compare(job, rule, Tracing(*casters, findings.sensors, job.observer, findings.allotment), dates,
                timing, findings.account));
    if (job.ledger.is_shard()) {
        return findings;
    }
    tabulate_impact(job, rule, comparisons, compares, findings);
    describe(rule, compares, findings.account);
    if (has_reach && !area.empty()) {
        tell_of_what_is_left_out(job, reach, findings);
    }
    return findings;
}

}  // namespace sunfield
