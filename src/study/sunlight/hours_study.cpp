#include "study/sunlight/hours_study.h"

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "study/report_text.h"
#include "study/sensors/contours.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/setup.h"
#include "study/sunlight/sky_view.h"
#include "study/sunlight/sun_hours.h"

namespace sunfield {
namespace {

// Work is counted in sensors times days. The usual amount takes about a minute, and the most some hours.
constexpr double usual_work = 4e7;
constexpr double most_work = 4e9;
constexpr double most_kept_intervals = 2e6;

constexpr Unit hours_a_day{"h/d", "hours a day"};

std::string intervals_over(const std::vector<std::pair<Date, SunIntervals>>& days, std::size_t sensor) {
    std::vector<std::string> parts;
    parts.reserve(days.size());
    for (const auto& [date, intervals] : days) {
        parts.push_back((days.size() > 1 ? date.text() + " " : "") + intervals_text(intervals.of(sensor)));
    }
    return join(parts, "; ");
}

void add_hours(const StudyContext& context, const SensorTracer& tracer, const std::vector<Date>& dates,
               Timing timing, StudyResult& result) {
    const std::size_t count = result.sensors.size();
    const auto work = tracer.expected_sensors() * static_cast<double>(dates.size());
    const std::size_t every =
        context.settings.study.every.value_or(std::min(static_cast<int>(work / usual_work) + 1, 7));
    timing.step_min = context.settings.study.step_min.value_or(work <= 2e4 ? 1.0 / 6 : 1);
    const bool keeps_intervals = dates.size() == 1 || (every == 1 && work <= most_kept_intervals);
    const Foliage foliage(context.settings.study, timing.frame.place);
    Values total(count);
    const auto days = std::make_shared<std::vector<std::pair<Date, SunIntervals>>>();
    for (std::size_t first = 0, stood_for = 0; first < dates.size(); first += stood_for) {
        stood_for = days_in_a_row(std::span(dates).subspan(first, std::min(every, dates.size() - first)));
        const Date date = dates[first + stood_for / 2];
        const glm::dvec2 done = glm::dvec2(first, first + stood_for) / static_cast<double>(dates.size());
        DayOfSun day = std::move(
            trace_day(tracer, date, timing, foliage, after_only, keeps_intervals, done).of(Scenario::after));
        std::ranges::transform(total, day.hours, total.begin(), [&](float sum, float hours) {
            return sum + static_cast<float>(stood_for) * hours;
        });
        days->emplace_back(date, std::move(day.intervals));
    }
    const AxisPosition position{dates.size() == 1 ? dates.front().text() : ""};
    result.columns.push_back({.name = "sun_hours",
                              .label = "Sun",
                              .unit = units::hours,
                              .decimals = 3,
                              .numbers = total,
                              .position = position});
    if (dates.size() > 1) {
        std::ranges::for_each(total, [&](float& hours) { hours /= static_cast<float>(dates.size()); });
        result.columns.push_back({"sun_hours_per_day", "Sun", hours_a_day, 3, total});
    }
    if (keeps_intervals) {
        result.columns.push_back(
            {.name = "sunlit",
             .label = "Sunlit",
             .text = [days](std::size_t sensor) { return intervals_over(*days, sensor); },
             .position = position});
    }
    const std::string traced =
        dates_text(dates) +
        (days->size() < dates.size() ? fmt::format(", of which one in {} was traced", every) : "");
    context.observer.note(fmt::format("Days: {}, in {}", traced, timing.clock_name()));
    result.report.parameters.push_back({"Days", traced});
    describe_timing(timing, result.report);
}

void add_sky_and_weather(const StudyContext& context, const SensorTracer& tracer, StudyResult& result) {
    const Site& site = context.loaded.site;
    const Foliage foliage(context.settings.study, site.origin);
    if (context.settings.study.sky) {
        SkyView sky = std::move(trace_sky(tracer, foliage, after_only).of(Scenario::after));
        result.columns.push_back({"sky_view_factor", "Sky view factor", {}, 3, std::move(sky.factor)});
        result.columns.push_back(
            {"vertical_sky_component_pct", "Sky component", units::percent, 1, std::move(sky.component_pct)});
        result.report.method.emplace_back(sky_method);
    }
    if (site.study_inputs.weather) {
        const Climate climate(site.study_inputs.weather, frame_of(context).place, context.settings,
                              context.observer);
        ProbableSun sun =
            std::move(trace_probable_sun(tracer, climate, foliage, after_only).of(Scenario::after));
        result.columns.push_back(
            {"apsh_pct", "Probable sunlight, year", units::percent, 1, std::move(sun.year_pct)});
        result.columns.push_back(
            {"apsh_winter_pct", "Probable sunlight, winter", units::percent, 1, std::move(sun.winter_pct)});
        result.report.parameters.push_back({"Weather", climate.source()});
        result.report.method.emplace_back(probable_sun_method);
    }
}

/// Adds a table with the mean of every column for each subject.
void add_means(ResultTable table, const SensorGroups& groups, const std::vector<Coverage>& coverages,
               StudyResult& result) {
    ResultColumn areas{"measured_area_m2", "Area", units::square_metres, 0};
    for (const Coverage& coverage : coverages) {
        areas.numbers.push_back(coverage.measured_fraction > 0 ? static_cast<float>(coverage.area_m2)
                                                               : no_value);
    }
    table.columns = {areas};
    for (const ResultColumn& column : result.columns) {
        if (column.type() != ColumnType::scalar) {
            continue;
        }
        ResultColumn means{"mean_" + column.name, column.label, column.unit, std::min(column.decimals, 2)};
        means.quantity = column.name;
        means.position = column.position;
        for (const auto& [subject, some] : groups) {
            means.numbers.push_back(static_cast<float>(
                mean_over(result.sensors, some, [&](std::size_t i) { return column.numbers[i]; })));
        }
        table.columns.push_back(means);
    }
    report_coverage(coverages, table, result.report);
    result.tables.push_back(std::move(table));
}

void add_tables(const StudyContext& context, StudyResult& result) {
    const Site& site = context.loaded.site;
    const Subjects subjects(context);
    CoverageGauge gauge(context, result);
    std::vector<Coverage> coverages;
    ResultTable buildings{SubjectKind::building};
    const SensorGroups by_building = sensors_by_building(site, result, false);
    for (const auto& [building, some] : by_building) {
        buildings.rows.push_back(subjects.building(building));
        // A row covers the roof and the walls together, and the roof tells best how much of them is measured.
        const std::vector<std::uint32_t> roof = those_on(Surface::roof, result.sensors, some);
        const bool has_roof = !roof.empty() || (some.empty() && result.sensor_options.roofs);
        coverages.push_back(gauge.of_building(building, false, has_roof ? Surface::roof : Surface::facade,
                                              has_roof ? roof : some));
        coverages.back().area_m2 = area_of(result.sensors, some);
    }
    add_means(std::move(buildings), by_building, coverages, result);

    coverages.clear();
    ResultTable spaces{SubjectKind::space};
    const SensorGroups by_space = sensors_by_space(site, result);
    for (const auto& [space, some] : by_space) {
        spaces.rows.push_back(subjects.space(space));
        spaces.sensors.push_back(some);
        coverages.push_back(gauge.of_space(space, some));
    }
    add_means(std::move(spaces), by_space, coverages, result);
}

constexpr std::array all_surfaces{Surface::ground, Surface::roof, Surface::facade, Surface::point};

Totals totals_of(const Sensors& sensors, const ResultColumn& hours) {
    // These are the area, the hours times the area, and the area with 2 hours or more.
    std::array<glm::dvec3, all_surfaces.size()> sums{};
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        sums.at(static_cast<std::size_t>(sensors[i].surface)) +=
            glm::dvec3(1, hours.numbers[i], hours.numbers[i] >= 2) * static_cast<double>(sensors[i].area_m2);
    }
    Totals totals;
    for (const Surface surface : all_surfaces) {
        const glm::dvec3 sum = sums.at(static_cast<std::size_t>(surface));
        const std::string name = name_of(surface);
        totals.insert({{name + " m2", sum.x}, {name + " hours m2", sum.y}, {name + " sunny m2", sum.z}});
    }
    return totals;
}

}  // namespace

SensorPlan plan_sun_hours(const StudyContext& context) {
    const double traced_days =
        std::ceil(static_cast<double>(dates_of(context).size()) / context.settings.study.every.value_or(7));
    SensorPlan plan = usual_plan(context);
    plan.budget = {
        .usual = std::min(1e6, 2 * usual_work / traced_days),
        .most = std::min(16e6, most_work * std::min(timing_of(context).step_min, 1.0) / traced_days)};
    return plan;
}

std::vector<std::string> sum_up_sun_hours(const StudyContext& context, const Totals& totals) {
    std::vector<std::string> headlines;
    for (const Surface surface : all_surfaces) {
        const std::string name = name_of(surface);
        if (const double area_m2 = totals.at(name + " m2"); area_m2 > 0) {
            headlines.push_back(fmt::format(
                "The mean {} sensor gets {:.2f} hours of sun{}, and {:.0f}% get 2 or more.", name,
                totals.at(name + " hours m2") / area_m2, dates_of(context).size() > 1 ? " a day" : "",
                100 * (totals.at(name + " sunny m2") / area_m2)));
        }
    }
    return headlines;
}

StudyResult study_sun_hours(const StudyContext& context) {
    const std::vector<Date> dates = dates_of(context);
    const Timing timing = timing_of(context);
    StudyResult result;
    result.report = {"Hours of sun", dates_text(dates) + ", " + timing.clock_name()};
    result.report.sky = "Hours of sun under a cloudless sky";
    measure_sensors(context, plan_sun_hours(context), result, [&](const SensorTracer& tracer) {
        add_hours(context, tracer, dates, timing, result);
        add_sky_and_weather(context, tracer, result);
    });
    const ResultColumn& main = result.columns.at(dates.size() > 1 ? 1 : 0);
    result.shown = main.name;
    result.day = dates.front().text();
    result.totals = totals_of(result.sensors, main);
    std::ranges::move(sum_up_sun_hours(context, result.totals), std::back_inserter(result.report.headlines));
    if (result.sensor_options.ground && !result.is_of_points && context.district == nullptr) {
        result.maps = {contour_map(result, result.focus, main.numbers, std::ranges::max(main.numbers))};
    }
    add_tables(context, result);
    return result;
}

void check_sun_hours(const StudyRequest& request) {
    if (request.sets("study.sky") && request.settings.study.has_rule()) {
        refuse("--sky serves sun-hours without a rule. To judge the view of the sky, use --rule bre-vsc.");
    }
}

}  // namespace sunfield
