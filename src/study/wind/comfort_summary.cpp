#include "study/wind/comfort_summary.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "study/sensors/contours.h"
#include "study/sensors/groups.h"
#include "study/wind/wind_tables.h"

namespace sunfield {

namespace {

/// Returns the area in each class. One of the user's points counts as 1.
std::vector<double> areas_by_class(const ResultColumn& column, const Sensors& sensors,
                                   std::span<const std::uint32_t> some) {
    std::vector<double> areas(column.classes.size());
    for (const std::uint32_t n : some) {
        if (!std::isnan(column.numbers[n])) {
            areas.at(static_cast<std::size_t>(column.numbers[n])) +=
                sensors[n].surface == Surface::point ? 1 : sensors[n].area_m2;
        }
    }
    return areas;
}

/// Returns the calmest class that at least `share` of the area is in or under, or NaN if there is no area.
float class_reached_by(const std::vector<double>& areas, double share) {
    double left = share * std::reduce(areas.begin(), areas.end());
    const auto found =
        std::ranges::find_if(areas, [&](double area) { return (left -= area) <= 0 && area > 0; });
    return found == areas.end() ? no_value : static_cast<float>(found - areas.begin());
}

std::string amount(double value, const StudyResult& result) {
    return value == 0            ? "nothing"
           : result.is_of_points ? counted(std::lround(value), "point")
                                 : grouped(std::lround(value)) + " m²";
}

std::string shares_text(const ResultColumn& column, std::span<const std::uint32_t> some,
                        const StudyResult& result) {
    const std::vector<double> areas = areas_by_class(column, result.sensors, some);
    std::vector<std::string> parts;
    for (std::size_t n = 0; n < areas.size(); ++n) {
        if (const double percent = 100 * areas[n] / std::reduce(areas.begin(), areas.end()); percent > 0) {
            parts.push_back(fmt::format("{} {}", column.classes[n].name,
                                        result.is_of_points ? grouped(std::lround(areas[n]))
                                        : percent < 0.5     ? "under 1%"
                                                            : fmt::format("{:.0f}%", percent)));
        }
    }
    return join(parts);
}

void add_headlines(const JudgedWind& judged, StudyResult& result) {
    std::vector<std::string>& headlines = result.report.headlines;
    const std::vector<std::uint32_t> some = main_sensors(result);
    const bool compares = judged.comfort.size() > 1;
    headlines.push_back(fmt::format(
        "Comfort of the {}{}{}: {}.{}", main_sensors_name(result),
        judged.rule.is_by_worst_season ? " in the worst season" : "", judged.by_rule,
        shares_text(judged.comfort.back(), some, result),
        compares ? fmt::format(" Before: {}.", shares_text(judged.comfort.front(), some, result)) : ""));
    if (compares) {
        glm::dvec2 changed(0);
        for (const std::uint32_t n : some) {
            const float step = judged.comfort.back().numbers[n] - judged.comfort.front().numbers[n];
            changed +=
                glm::dvec2(step > 0, step < 0) * (result.is_of_points ? 1.0 : result.sensors[n].area_m2);
        }
        headlines.push_back(
            fmt::format("The proposal moves {} into a windier class{}, and {} into a calmer one.",
                        amount(changed.x, result), judged.by_rule, amount(changed.y, result)));
    }
    const auto unsafe = [&](const ResultColumn& column, std::span<const std::uint32_t> sensors) {
        const std::vector<double> areas = areas_by_class(column, result.sensors, sensors);
        const double sum = std::reduce(areas.begin() + 1, areas.end());
        return sum > 0 ? amount(sum, result) : "none";
    };
    headlines.push_back(
        fmt::format("Past the limit for safety{}: {} of the {}{}.", judged.by_rule,
                    unsafe(judged.safety.back(), some), main_sensors_name(result),
                    compares ? fmt::format(", against {} before", unsafe(judged.safety.front(), some)) : ""));
    std::vector<std::uint32_t> all(result.sensors.size());
    std::iota(all.begin(), all.end(), 0);
    if (const std::vector<std::uint32_t> roofs = those_on(Surface::roof, result.sensors, all);
        !roofs.empty() && roofs != some) {
        headlines.push_back(fmt::format(
            "On the measured roofs and terraces{}, {} is past the limit for safety. Their comfort: {}.",
            judged.by_rule, unsafe(judged.safety.back(), roofs),
            shares_text(judged.comfort.back(), roofs, result)));
    }
}

ResultMap map_of(const ResultColumn& column, std::string title, std::string scenario,
                 const StudyResult& result) {
    ResultMap map{std::move(title), result.focus, std::move(scenario),
                  std::vector<MapLayer>(column.classes.size())};
    // Each layer is the ground in at least its class, and lies over the one before.
    tbb::parallel_for(std::size_t{0}, column.classes.size(), [&](std::size_t n) {
        map.layers[n] = {column.classes[n].name, column.classes[n].color,
                         ground_where(result, result.focus, [&](std::size_t sensor) {
                             return column.numbers[sensor] >= static_cast<float>(n);
                         })};
    });
    return map;
}

/// Sorts a change into five classes, the middle one of which is less than `step` either way.
ResultColumn steps_of(ResultColumn change, double step) {
    change.classes = {{fmt::format("under −{:g}", 2 * step), {0x4f86c6}},
                      {fmt::format("−{:g} to −{:g}", 2 * step, step), {0xaed0ea}},
                      {"little change", {0xeeece6}},
                      {fmt::format("+{:g} to +{:g}", step, 2 * step), {0xf5b48c}},
                      {fmt::format("over +{:g}", 2 * step), {0xd0463a}}};
    for (float& value : change.numbers) {
        value = static_cast<float>(std::clamp(std::trunc(value / step), -2.0, 2.0) + 2);
    }
    return change;
}

void add_maps(const JudgedWind& judged, StudyResult& result) {
    for (const std::vector<ResultColumn>* columns : {&judged.comfort, &judged.safety}) {
        for (const ResultColumn& column : *columns) {
            result.maps.push_back(map_of(column, column.label.substr(0, column.label.find(',')),
                                         column.position.scenario, result));
        }
    }
    if (const auto change = std::ranges::find(judged.others, ColumnRole::change, &ResultColumn::role);
        change != judged.others.end() && judged.suffix.empty()) {
        result.maps.push_back(map_of(steps_of(*change, judged.rule.comfort.goes_by_speed() ? 0.5 : 2),
                                     change->heading(), "", result));
    }
    for (const ResultColumn& column : judged.seasons) {
        if (judged.suffix.empty() &&
            (column.quantity.ends_with("winter") || column.quantity.ends_with("summer"))) {
            result.maps.push_back(map_of(column, column.label, "", result));
        }
    }
}

/// Adds the classes of each open space or roof: that of half its area, and that of its windiest twentieth.
void add_classes(const WindFindings& findings, const JudgedWind& judged, const Sensors& sensors,
                 ResultTable& table) {
    const auto add = [&](const std::vector<ResultColumn>& columns, const std::string& name,
                         const std::string& label, double share) {
        for (std::size_t state = 0; state < columns.size(); ++state) {
            ResultColumn made = findings.states[state].named(
                {name + judged.suffix, label + (judged.suffix.empty() ? "" : judged.by_rule)});
            made.classes = columns[state].classes;
            made.is_detail =
                !judged.suffix.empty() || (findings.states[state].is_before() && name == "worst_safety");
            for (const std::vector<std::uint32_t>& some : table.sensors) {
                made.numbers.push_back(
                    class_reached_by(areas_by_class(columns[state], sensors, some), share));
            }
            table.columns.push_back(std::move(made));
        }
    };
    add(judged.comfort, "usual_comfort", "Most of it", 0.5);
    add(judged.comfort, "worst_comfort", "Windiest 5%", 0.95);
    add(judged.safety, "worst_safety", "Safety", 0.9999);
}

/// The table of the site has a row for each class of the first rule.
ResultTable site_table(const WindFindings& findings, const JudgedWind& judged, const StudyResult& result) {
    ResultTable table{
        .kind = SubjectKind::site,
        .heading = fmt::format("Comfort of the {}{}", main_sensors_name(result), judged.by_rule)};
    ResultColumn classes{.name = "comfort",
                         .label = "Class",
                         .role = ColumnRole::identity,
                         .classes = judged.rule.comfort.classes};
    for (std::size_t n = 0; n < classes.classes.size(); ++n) {
        table.rows.push_back({n, classes.classes[n].name});
        classes.numbers.push_back(static_cast<float>(n));
    }
    table.columns = {classes};
    const auto add = [&](ResultColumn made, const ResultColumn& column) {
        const std::vector<double> areas = areas_by_class(column, result.sensors, main_sensors(result));
        std::ranges::transform(areas, std::back_inserter(made.numbers), [&](double area) {
            return static_cast<float>(100 * area / std::reduce(areas.begin(), areas.end()));
        });
        table.columns.push_back(std::move(made));
    };
    for (std::size_t season = 0; season < judged.seasons.size(); ++season) {
        const std::string name = period_names.at(season + 1);
        add({name + "_pct", "In " + name + (findings.states.size() > 1 ? ", after" : ""), units::percent, 1},
            judged.seasons[season]);
    }
    for (std::size_t state = 0; state < findings.states.size(); ++state) {
        add(findings.states[state].named(
                {"share", judged.rule.is_by_worst_season ? "Worst season" : "Year", units::percent, 1},
                "_pct"),
            judged.comfort[state]);
    }
    return table;
}

}  // namespace

void summarise_comfort(const WindFindings& findings, const JudgedWind& judged, StudyResult& result) {
    add_headlines(judged, result);
    if (!result.is_of_points && result.sensor_options.ground) {
        add_maps(judged, result);
    }
    for (ResultTable& table : result.tables) {
        if (table.kind == SubjectKind::space || table.kind == SubjectKind::building) {
            add_classes(findings, judged, result.sensors, table);
        }
    }
    if (judged.suffix.empty()) {
        result.tables.push_back(site_table(findings, judged, result));
    }
}

}  // namespace sunfield
