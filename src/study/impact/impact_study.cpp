#include "study/impact/impact_study.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "site/attribute_query.h"
#include "study/impact/guessed_heights.h"
#include "study/impact/impact_drawings.h"
#include "study/impact/impact_tables.h"
#include "study/impact/verdict_table.h"
#include "study/impact/window_tables.h"
#include "study/report_text.h"
#include "study/setup.h"
#include "study/windows/assumed_windows.h"

namespace sunfield {
namespace {

constexpr std::size_t most_dates = 12;

/// This is the height of an assumed window's middle above its floor, for a rule that states none.
constexpr double usual_window_height_m = 1.6;

bool measures_points(const Rule& rule, const StudyContext& context) {
    return !context.loaded.site.study_inputs.points.empty() &&
           (rule.applies_to == Receptor::facades || !context.points_are_windows);
}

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
    timing.step_min =
        std::min(context.settings.study.step_min.value_or(measures_points(rule, context) ? 1.0 / 6 : 1),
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
        if (!sensors[i].is_built_over && !sensors[i].is_uncovered && !sensors[i].is_on_proposal) {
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

/// Measures each sensor before and after. `climate` is needed only for probable sunlight.
std::vector<Comparison> compare(const StudyContext& context, const Rule& rule, const SensorTracer& tracer,
                                const std::vector<Date>& dates, const Timing& timing,
                                const std::optional<Climate>& climate) {
    const Foliage foliage(context.settings.study, context.loaded.site.origin);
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
    } else if (climate) {
        const ByScenario<ProbableSun> sun = trace_probable_sun(tracer, *climate, foliage, both_scenarios);
        all[0].values = {{sun[0].year_pct, sun[1].year_pct}};
        all[0].winter = {{sun[0].winter_pct, sun[1].winter_pct}};
    }
    for (Comparison& comparison : all) {
        darken_what_is_indoors(tracer.sensors(), comparison);
    }
    return all;
}

std::string where_the_windows_are(const ImpactFindings& findings) {
    if (!findings.windows.are_assumed) {
        return "The windows are those that were given. Where no dwelling is named, each floor of a property "
               "counts as one, and where no room is named, each window.";
    }
    const WindowSettings& settings = findings.context.settings.windows;
    return fmt::format(
        "The windows are assumed, not surveyed. There is one in each bay of about {:g} m on every floor of "
        "every open wall, measured at the rule's height above its floor, or else at {:g} m. The ground floor "
        "is floor 0. Every building is "
        "taken to be lived in. Each window is a room. A small house is one dwelling, and a flat takes up "
        "about {:g} m of a facade and goes through to any wall within 16 m behind it.",
        settings.bay_m, usual_window_height_m, settings.dwelling_width_m);
}

std::string how_it_judges_windows(const Rule& rule) {
    return fmt::format(
        "{}. A dwelling has the verdict of its {} room, and a building {}.",
        rule.measure == Measure::sky_component ? "For the sky component, a room has the mean of its windows"
                                               : "For sunlight, a room has the sun of its best window",
        is_by_best_room(rule) ? "best" : "worst",
        rule.share ? "passes if the rule's share of its dwellings do" : "that of its worst dwelling");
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

void describe(const ImpactFindings& findings, ReportText& report) {
    const Rule& rule = findings.rule;
    const bool compares = findings.compares;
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
            "means by area, and a new shadow lasts while it lies on any part. The proposal's own windows and "
            "courtyards have no past, so they either pass or fail.");
        report.method.emplace_back(rule.measure == Measure::sun_hours
                                       ? "Unless an area is given, every building and open space that the "
                                         "proposal's shadow can fall on is measured whole, however far away."
                                       : "Unless an area is given, every building within four times the "
                                         "proposal's height is measured whole.");
    }
    if (rule.needs) {
        if (findings.verdicts.empty()) {
            report.method.push_back(how_it_judges(rule));
        } else {
            report.method.insert(report.method.end(),
                                 {where_the_windows_are(findings), how_it_judges_windows(rule)});
        }
        if (!findings.trials.empty()) {
            const Interval range = findings.context.settings.study.guess_range;
            report.method.push_back(
                fmt::format("The data has no height for some buildings. Each verdict was found again with "
                            "all their guessed heights at {:g} and at {:g} times "
                            "their value, and is flagged where either turns it. Other mixtures of heights "
                            "were not tried.",
                            range.from, range.to));
        }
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
        result.report.add_caveat(
            fmt::format("The study's area leaves out {} and {} within the proposal's reach.",
                        counted(groups.size(), "building"), counted(spaces, "open space")));
        result.report.omissions.push_back(result.report.caveats.back());
    }
}

/// Says how many open spaces have no row because the proposal's shadow cannot reach them.
void tell_of_spaces_out_of_reach(const Scope& reach, ReportText& report) {
    const std::size_t beyond = std::ranges::count(reach.spaces, false);
    if (beyond > 0) {
        report.add_caveat(fmt::format("The table leaves out {} beyond the proposal's reach.",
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

/// Says where the sensors go. `reach` is what the proposal can affect, or empty if that is not to be used.
SensorPlan plan_for(const ImpactFindings& findings, const Footprint& area, const Scope& reach,
                    std::size_t days) {
    const StudyContext& context = findings.context;
    const StudySettings& study = context.settings.study;
    const Rule& rule = findings.rule;
    const bool is_on_facades = rule.applies_to == Receptor::facades;
    const bool only_judges = context.is_one_of_several && !rule.title.empty();
    const auto traced = static_cast<double>(std::max<std::size_t>(days, 2));
    return {.scope = !area.empty()        ? Scope{bounds(area), area}
                     : !reach.box.empty() ? reach
                                          : scope_of_site(context, site_and_spaces(context)),
            .options = {.ground = !only_judges || !is_on_facades,
                        .roofs = !only_judges,
                        .facades = !only_judges || is_on_facades,
                        .height_m = is_on_facades ? study.height_m : rule.height_m.value_or(study.height_m),
                        .row_m = is_on_facades ? rule.height_m : std::nullopt,
                        .in_both_scenarios = true,
                        .spaces_on_plot = spaces_on_plot(context)},
            // With nothing but windows, the grid only sets the size of their marks in pictures.
            .budget = {.usual = 2e6 / traced,
                       .most = 16e6 / traced,
                       .least_usual_m = only_judges && is_on_facades ? 1.5 : 0.5},
            .with_trees = study.trees && rule.trees.value_or(true),
            .is_whole_site = area.empty() && !findings.compares,
            .takes_points = measures_points(rule, context)};
}

void describe_measure(const StudyContext& context, const Rule& rule, const std::vector<Date>& dates,
                      const Timing& timing, const std::optional<Climate>& climate, StudyResult& result) {
    ReportText& report = result.report;
    if (!dates.empty()) {
        result.day = dates.front().text();
        report.sky = "Cloudless sky";
        context.observer.note(fmt::format("Days: {}, {}", dates_text(dates), timing.clock_name()));
        report.parameters.push_back({"Days", dates_text(dates)});
        describe_timing(timing, report);
    } else if (climate) {
        report.parameters.push_back({"Weather", climate->source()});
        report.sky = "A typical year's sunshine, from the weather file";
        report.method.emplace_back(probable_sun_method);
    } else if (rule.measure == Measure::sky_component) {
        report.sky = "CIE overcast sky";
        report.method.emplace_back(sky_method);
    }
}

/// Judges the windows on each day, with the heights as they are and in each trial of others.
void judge_all_windows(const Sensors& sensors, ImpactFindings& findings) {
    const auto judge = [&](const std::vector<Comparison>& comparisons,
                           std::vector<WindowVerdicts>& verdicts) {
        for (const Comparison& comparison : comparisons) {
            verdicts.push_back(judge_windows(findings.windows, sensors, comparison, findings.evaluator));
        }
    };
    judge(*findings.comparisons, findings.verdicts);
    for (HeightTrial& trial : findings.trials) {
        judge(trial.comparisons, trial.windows);
    }
}

void report_findings(ImpactFindings& findings, StudyResult& result) {
    const bool has_windows = !findings.windows.windows.empty();
    if (has_windows) {
        judge_all_windows(result.sensors, findings);
    }
    tabulate_impact(findings, result);
    if (has_windows) {
        add_window_tables(findings, result);
    }
    if (findings.rule.needs) {
        add_verdict_table(findings, result);
    }
    add_impact_drawings(findings, result);
    describe(findings, result.report);
    // Windows are too small to see from the air, so a picture of nothing else shows their buildings'
    // verdicts.
    if (has_windows && std::ranges::all_of(result.sensors, &Sensor::is_window) &&
        !result.table(SubjectKind::place).rows.empty()) {
        result.shown = "verdicts.verdict";
    }
}

}  // namespace

StudyResult study_impact(const StudyContext& context) {
    const Site& site = context.loaded.site;
    const StudySettings& study = context.settings.study;
    const bool compares = context.loaded.has_proposal();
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
    const bool has_reach = compares && !measures_points(rule, context);
    const Scope reach = has_reach ? scope_of_proposal(context, days) : Scope();
    const LocalFrame frame = frame_of(context);
    result.report.rule = rule.title;
    result.report.pass_mark = pass_mark_of(rule, dates, frame.place.lat >= 0);
    ImpactFindings findings{context, rule, RuleEvaluator(rule, frame), compares};
    SensorPlan sensor_plan = plan_for(findings, area, reach, days.size());
    const bool judges_windows = is_on_facades && rule.needs;
    AssumedWindows assumed;
    if (judges_windows && context.settings.windows.assume) {
        sensor_plan.place_windows = [&](const TraceScene& casters, const Region& region) {
            return assumed.place(context, casters, region, rule.height_m.value_or(usual_window_height_m));
        };
    }
    std::optional<Climate> climate;
    if (rule.measure == Measure::probable_sun) {
        climate.emplace(site.study_inputs.weather, frame.place, context.settings, context.observer);
    }
    measure_sensors(context, std::move(sensor_plan), result, [&](const SensorTracer& tracer) {
        describe_measure(context, rule, dates, timing, climate, result);
        const auto compare_with = [&](const SensorTracer& own) {
            return compare(context, rule, own, dates, timing, climate);
        };
        *findings.comparisons = compare_with(tracer);
        findings.trials = try_other_heights(findings, tracer, compare_with);
        if (judges_windows) {
            findings.windows = result.is_of_points ? given_windows(context, tracer.casters(), result.sensors)
                                                   : assumed.windows(context, result.sensors);
        }
    });
    if (has_reach && area.empty()) {
        result.focus = bounds({reach.ground.front()});
    }
    report_findings(findings, result);
    if (has_reach && !area.empty()) {
        tell_of_what_is_left_out(context, reach, result);
    } else if (result.sensor_options.ground) {
        tell_of_spaces_out_of_reach(reach, result.report);
    }
    return result;
}

void check_impact(const StudyRequest& request) {
    if (!request.has_role("proposal") && !request.has_proposed_edits) {
        refuse(
            "an impact needs a proposal. Name its footprints or its model as proposal=FILE or --option "
            "NAME=FILE. To check a rule "
            "without one, use sun-hours --rule.");
    }
}

}  // namespace sunfield
