#include "study/impact/impact_study.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "site/attribute_query.h"
#include "study/impact/impact_tables.h"
#include "study/report_text.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_dates = 12;

/// Returns the timing under a rule. Where both the rule and the settings set a limit, the stricter holds.
Timing timing_under(const Rule& rule, const StudyContext& context) {
    Timing timing = timing_of(context);
    timing.clock = rule.clock.value_or(timing.clock);
    if (timing.clock != ClockKind::solar && timing.zone.empty()) {
        refuse(
            "this rule goes by the clock, so it needs a time zone. Add one, such as --tz America/New_York.");
    }
    const glm::dvec2 window = parse_window(rule.window, "window");
    timing.window = {std::max(timing.window.x, window.x), std::min(timing.window.y, window.y)};
    if (timing.window.x >= timing.window.y) {
        refuse("this rule counts the sun only within {}, and --window {} leaves none of that.", rule.window,
               context.settings.study.window);
    }
    timing.refraction = rule.refraction.value_or(timing.refraction);
    timing.margin_min = rule.margin_min;
    timing.min_altitude_deg = std::max(timing.min_altitude_deg, rule.min_altitude_deg);
    timing.min_spell_min = std::max(timing.min_spell_min, rule.min_spell_min);
    timing.step_min = std::min(context.settings.study.step_min.value_or(
                                   context.loaded.site.study_inputs.points.empty() ? 1 : 1.0 / 6),
                               rule.most_step_min);
    return timing;
}

/// Returns the days to judge, which are none for a measure of the sky or of the year.
std::vector<Date> dates_under(const Rule& rule, const StudyContext& context) {
    std::vector<Date> dates =
        rule.measure == Measure::sun_hours ? dates_of(context, rule.dates) : std::vector<Date>();
    // A day that is named twice would give two columns of one name.
    std::set<Date> seen;
    std::erase_if(dates, [&](Date date) { return !seen.insert(date).second; });
    if (dates.size() > most_dates) {
        refuse(
            "an impact is told day by day, for {} days at most. For a longer time, run sun-hours with and "
            "without the proposal.",
            most_dates);
    }
    if (!context.settings.study.dates.empty() && !dates.empty() && !rule.dates.empty() &&
        dates != parse_dates(rule.dates, dates.front().year, "dates")) {
        context.observer.warning(fmt::format("the rule's own day is {}, but {} was used as asked.",
                                             rule.dates, dates_text(dates)));
    }
    return dates;
}

/// Zeroes the light of each sensor in the scenario in which it lies inside a building. Tracing does not do
/// that, because a beam sees out of a closed solid.
void darken_what_is_indoors(const Sensors& sensors, Comparison& comparison) {
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        if (!sensors[i].is_built_over && !sensors[i].is_uncovered) {
            continue;
        }
        const Scenario dark = sensors[i].is_built_over ? Scenario::after : Scenario::before;
        comparison.values.of(dark)[i] = 0;
        if (Values& winter = comparison.winter.of(dark); !winter.empty()) {
            winter[i] = 0;
        }
        if (!comparison.date.empty()) {
            comparison.intervals.of(dark).clear(i);
        }
    }
}

std::vector<Comparison> compare(const StudyContext& context, const Rule& rule, const SensorTracer& tracer,
                                const std::vector<Date>& dates, const Timing& timing, ReportText& report) {
    const Site& site = context.loaded.site;
    const Foliage foliage(context.settings.study, site.origin);
    std::vector<Comparison> all(std::max<std::size_t>(dates.size(), 1));
    for (std::size_t i = 0; i < dates.size(); ++i) {
        ByScenario<DayOfSun> day = trace_day(tracer, dates[i], timing, foliage, both_scenarios, true,
                                             glm::dvec2(i, i + 1) / static_cast<double>(dates.size()));
        all[i] = {dates[i].text(),
                  {{std::move(day[0].hours), std::move(day[1].hours)}},
                  {},
                  {{std::move(day[0].intervals), std::move(day[1].intervals)}},
                  hours_on_open_walls(sun_steps(dates[i], timing, foliage))};
    }
    if (rule.measure == Measure::sky_component) {
        const ByScenario<SkyView> sky = trace_sky(tracer, foliage, both_scenarios);
        all[0].values = {{sky[0].component_pct, sky[1].component_pct}};
        report.method.emplace_back(sky_method);
    } else if (rule.measure == Measure::probable_sun) {
        const Climate climate(site.study_inputs.weather, frame_of(context).place, context.settings,
                              context.observer);
        const ByScenario<ProbableSun> sun = trace_probable_sun(tracer, climate, foliage, both_scenarios);
        all[0].values = {{sun[0].year_pct, sun[1].year_pct}};
        all[0].winter = {{sun[0].winter_pct, sun[1].winter_pct}};
        report.parameters.push_back({"Weather", climate.source()});
        report.method.emplace_back(probable_sun_method);
    }
    for (Comparison& comparison : all) {
        darken_what_is_indoors(tracer.sensors(), comparison);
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

void describe(const Rule& rule, bool compares, ReportText& report) {
    for (const Assignment& key : rule.written) {
        if (key.key != "format") {
            report.parameters.push_back({"Rule: " + key.key, key.value});
        }
    }
    if (compares) {
        report.method.emplace_back(
            "Each sensor is traced with and without the proposal, and none lies on a building that it "
            "replaces. Whatever it is built over loses all its light, and the ground of an open space that "
            "it frees had none before. Both count toward the area of their space or building. Figures are "
            "means by area, and a new shadow lasts while it lies on any part.");
        report.method.emplace_back(rule.measure == Measure::sun_hours
                                       ? "Unless an area is given, every building and open space that the "
                                         "proposal's shadow can fall on is measured whole, however far away."
                                       : "Unless an area is given, every building within four times the "
                                         "proposal's height is measured whole.");
    }
    if (rule.needs) {
        report.method.push_back(how_it_judges(rule));
        report.method.emplace_back(
            "The rule's parameters are printed here so that they can be checked. This report certifies "
            "nothing.");
    }
}

/// Returns the open spaces that reach into the box around the proposal and what it replaces.
std::vector<Footprint> spaces_on_plot(const StudyContext& context) {
    Box2 plot = plan(proposal_bounds(context.loaded.scene));
    for (const Tile& tile : context.loaded.scene.replaced_tiles) {
        plot.add(plan(tile.bounds));
    }
    std::vector<Footprint> found;
    for (const OpenSpace& space : context.loaded.site.study_inputs.spaces) {
        if (!plot.overlap(bounds(space.area)).empty()) {
            found.push_back(space.area);
        }
    }
    return found;
}

/// Says what the proposal can affect outside the area that the user chose.
void tell_of_what_is_left_out(const StudyContext& context, const Scope& reach, StudyResult& result) {
    const Site& site = context.loaded.site;
    std::set<std::size_t> groups;
    for (std::size_t i = 0;
         i < site.buildings.size() && (result.sensor_options.roofs || result.sensor_options.facades); ++i) {
        if (reach.has_building(i) && site.buildings[i].phase == Phase::lasting &&
            !site.buildings[i].footprint.empty()) {
            groups.insert(site.buildings[i].group_id);
        }
    }
    for (const ResultRow& listed : result.table(SubjectKind::building).rows) {
        groups.erase(site.buildings[listed.subject].group_id);
    }
    std::size_t spaces = 0;
    for (std::size_t i = 0; i < site.study_inputs.spaces.size() && result.sensor_options.ground; ++i) {
        spaces += reach.has_space(i) && std::ranges::count(result.table(SubjectKind::space).rows, i,
                                                           &ResultRow::subject) == 0
                      ? 1
                      : 0;
    }
    if (!groups.empty() || spaces > 0) {
        result.report.headlines.push_back(
            fmt::format("The study's area leaves out {} and {} within the proposal's reach.",
                        counted(groups.size(), "building"), counted(spaces, "open space")));
    }
}

/// Says how many open spaces have no row because the proposal's shadow cannot reach them.
void tell_of_spaces_out_of_reach(const Scope& reach, ReportText& report) {
    const std::size_t beyond = std::ranges::count(reach.spaces, false);
    if (beyond > 0) {
        report.headlines.push_back(fmt::format("The table leaves out {} beyond the proposal's reach.",
                                               counted(beyond, "open space")));
    }
}

/// Refuses or warns of points that face up under a rule for windows. A window that was given no direction
/// would be judged as if it were a skylight.
void check_windows(const StudyContext& context, const Rule& rule) {
    const std::vector<SensorPoint>& points = context.loaded.site.study_inputs.points;
    const std::size_t upward = std::ranges::count(points, glm::dvec3(0, 0, 1), &SensorPoint::normal);
    if (rule.applies_to != Receptor::facades || upward == 0) {
        return;
    }
    if (upward == points.size() && rule.measure != Measure::sun_hours) {
        refuse(
            "this rule is for windows, but every point faces up. Give the way that each faces in columns "
            "normal_east and normal_north.");
    }
    context.observer.warning(fmt::format(
        "this rule is for windows, but {} with no normal_east or normal_north will be judged facing up.",
        counted(upward, "point")));
}

/// Returns a report that holds only its title, and a subtitle that names the rule and the days.
ReportText start_report(const Rule& rule, bool compares, const std::string& occasion) {
    const std::string separator = rule.title.empty() || occasion.empty() ? "" : "; ";
    return {compares ? "Impact of the proposal" : "Sunlight by a rule", rule.title + separator + occasion};
}

/// Returns a box around everything that a rule could judge: the site and its open spaces.
Box2 site_and_spaces(const StudyContext& context) {
    Box2 box = whole_site(context.loaded.scene);
    std::ranges::for_each(context.loaded.site.study_inputs.spaces,
                          [&](const OpenSpace& space) { box.add(bounds(space.area)); });
    return box;
}

}  // namespace

StudyResult study_impact(const StudyContext& context) {
    const Site& site = context.loaded.site;
    const StudySettings& study = context.settings.study;
    const bool compares = context.loaded.summary.buildings.proposed > 0;
    Rule rule = chosen_rule(study).value_or(Rule());
    rule.ratio = compares ? rule.ratio : std::nullopt;
    if (rule.measure == Measure::probable_sun && !site.study_inputs.weather) {
        refuse(
            "this rule counts probable sunlight hours, so it needs weather. Add an EPW file to the inputs.");
    }
    check_windows(context, rule);
    const Timing timing = timing_under(rule, context);
    const std::vector<Date> dates = dates_under(rule, context);
    std::vector<SunSteps> days(dates.size());
    std::ranges::transform(dates, days.begin(),
                           [&](Date date) { return sun_steps(date, timing, Foliage(study, site.origin)); });

    StudyResult result;
    const std::string occasion = dates.empty() ? "" : dates_text(dates) + ", " + timing.clock_name();
    result.report = start_report(rule, compares, occasion);
    const bool is_on_facades = rule.applies_to == Receptor::facades;
    const Footprint area = compares || (!is_on_facades && !site.study_inputs.spaces.empty())
                               ? named_area(site, study)
                               : area_or_boundary(context);
    const SensorOptions sensor_options{
        .facades = true,
        .height_m = is_on_facades ? study.height_m : rule.height_m.value_or(study.height_m),
        .row_m = is_on_facades ? rule.height_m : std::nullopt,
        .in_both_scenarios = true,
        .spaces_on_plot = spaces_on_plot(context)};
    const bool has_reach = compares && site.study_inputs.points.empty();
    const Scope reach = has_reach ? scope_of_proposal(context, days) : Scope();
    const Scope scope = !area.empty() ? Scope{bounds(area), area}
                        : has_reach   ? reach
                                      : scope_of_site(context, site_and_spaces(context));
    const double traced = static_cast<double>(std::max<std::size_t>(days.size(), 2));
    SensorPlan sensor_plan{.scope = scope,
                           .options = sensor_options,
                           .budget = {.usual = 2e6 / traced, .most = 16e6 / traced},
                           .with_trees = study.trees && rule.trees.value_or(true),
                           .is_whole_site = area.empty() && !compares};
    const auto comparisons = std::make_shared<std::vector<Comparison>>();
    measure_sensors(context, std::move(sensor_plan), result, [&](const SensorTracer& tracer) {
        if (!days.empty()) {
            result.day = dates.front().text();
            context.observer.note("Days: " + occasion);
            result.report.parameters.push_back({"Days", dates_text(dates)});
            describe_timing(timing, result.report);
        }
        *comparisons = compare(context, rule, tracer, dates, timing, result.report);
    });
    if (has_reach && area.empty()) {
        result.focus = bounds({reach.ground.front()});
    }
    tabulate_impact(context, rule, comparisons, compares, result);
    describe(rule, compares, result.report);
    if (has_reach && !area.empty()) {
        tell_of_what_is_left_out(context, reach, result);
    } else {
        tell_of_spaces_out_of_reach(reach, result.report);
    }
    return result;
}

void check_impact(const StudyRequest& request) {
    if (!request.has_role("proposal")) {
        refuse(
            "an impact needs a proposal. Name its footprints or its model as proposal=FILE. To check a rule "
            "without one, use sun-hours --rule.");
    }
}

}  // namespace sunfield
