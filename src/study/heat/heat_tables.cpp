#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "study/heat/heat_outputs.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

/// Adds a column to a table, with `value` for each of its rows.
void add(ResultTable& table, ResultColumn column, const std::function<double(std::size_t)>& value) {
    column.numbers.clear();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        column.numbers.push_back(static_cast<float>(value(row)));
    }
    table.columns.push_back(std::move(column));
}

/// Adds a column with the mean of some values over the sensors of each row.
void add_means(ResultTable& table, ResultColumn column, std::span<const float> values,
               const HeatFindings& findings) {
    add(table, std::move(column), [&](std::size_t row) { return findings.mean(values, table.sensors[row]); });
}

/// Adds the start and the end of each row's hour.
void add_times(ResultTable& table, const HeatFindings& findings) {
    const auto hours = std::make_shared<std::vector<HeatHour>>(findings.hours);
    for (const auto& [name, label, member] :
         {std::tuple("start", "Start", &HeatHour::start), {"end", "End", &HeatHour::end}}) {
        table.columns.push_back(
            {.name = name,
             .label = label,
             .role = ColumnRole::identity,
             .text = [hours, time = member](std::size_t row) { return (*hours)[row % hours->size()].*time; },
             .is_detail = true});
    }
}

ResultTable table_of_hours(const HeatFindings& findings) {
    ResultTable table{.kind = SubjectKind::hour,
                      .remark =
                          "Each figure is the mean over the hour and over all that was measured. Ground, "
                          "walls and roofs are surface temperatures."};
    std::vector<std::string> labels;
    for (std::size_t hour = 0; hour < findings.hours.size(); ++hour) {
        table.rows.push_back({.subject = hour,
                              .name = findings.when(hour),
                              .position = {.time = findings.hours[hour].start},
                              .is_detail = hour / 24 != findings.main_hour / 24});
        labels.push_back(findings.when(hour));
    }
    table.columns.push_back(text_column("hour", "Hour", labels, ColumnRole::identity));
    add_times(table, findings);
    const auto weather = [&](std::size_t hour) -> const WeatherStep& { return findings.hours[hour].weather; };
    const auto of_people = [&](Temperature kind) {
        return [&, kind](std::size_t hour) { return findings.mean(kind, hour, findings.people); };
    };
    add(table, {"station_air_c", "Station", units::celsius, 1},
        [&](std::size_t hour) { return weather(hour).air_c; });
    add(table, {"air_c", "Street air", units::celsius, 1}, of_people(Temperature::air));
    add(table, {"island_k", "Heat island", units::kelvin, 1},
        [&](std::size_t hour) { return of_people(Temperature::air)(hour) - weather(hour).air_c; });
    for (const auto& [element, name, label] : {std::tuple(Element::ground, "ground_c", "Ground"),
                                               {Element::walls, "walls_c", "Walls"},
                                               {Element::roofs, "roofs_c", "Roofs"}}) {
        add(table, {name, label, units::celsius, 1}, [&, own = element](std::size_t hour) {
            return findings.mean(Temperature::surface, hour, findings.on(own));
        });
    }
    add(table, {"tmrt_c", "Radiant", units::celsius, 1}, of_people(Temperature::radiant));
    add(table, {"utci_c", "Felt", units::celsius, 1}, of_people(Temperature::felt));
    add(table, {"bearable_pct", "Bearable", units::percent, 0}, [&](std::size_t hour) {
        return findings.percent(findings.of(Temperature::felt)[hour], findings.people,
                                [&](float felt_c) { return felt_c < findings.bearable_c; });
    });
    const Unit flux = units::watts_a_square_metre;
    add(table, as_detail({"station_wind_m_s", "Wind at the station", units::metres_a_second, 1}),
        [&](std::size_t hour) { return weather(hour).wind_m_s; });
    add(table, as_detail({"vapour_kpa", "Vapour pressure", {"kPa", "kPa"}, 3}),
        [&](std::size_t hour) { return weather(hour).vapour_hpa / 10; });
    add(table, as_detail({"ghi_w_m2", "Global radiation", flux, 0}),
        [&](std::size_t hour) { return findings.hours[hour].global_w_m2; });
    add(table, as_detail({"sky_long_w_m2", "Long-wave from the sky", flux, 0}),
        [&](std::size_t hour) { return weather(hour).sky_long; });
    add(table, as_detail({"sensible_w_m2", "Heat given to the air", flux, 0}),
        [&](std::size_t hour) { return findings.sensible_w_m2[hour]; });
    if (!findings.given_w.empty()) {
        add(table, as_detail({"given_mw", "Heat given to the flow", {"MW", "MW"}, 3}),
            [&](std::size_t hour) { return findings.given_w[hour] / 1e6; });
        add(table, as_detail({"carried_out_mw", "Heat that left the domain", {"MW", "MW"}, 3}),
            [&](std::size_t hour) { return findings.carried_out_w[hour] / 1e6; });
    }
    return table;
}

ResultTable table_of_materials(const HeatFindings& findings) {
    std::map<std::pair<Element, MaterialId>, SensorList> groups;
    for (std::uint32_t i = 0; i < findings.makeups.size(); ++i) {
        groups[{findings.makeups[i].element, findings.makeups[i].material}].push_back(i);
    }
    ResultTable table{
        .kind = SubjectKind::material,
        .remark = fmt::format("Sunlight and temperatures are means over each material as it lies, in sun and "
                              "shade. The day's temperature is for {}, and the night's for {}.",
                              findings.when(findings.main_hour), findings.when(findings.night_hour()))};
    std::vector<const ThermalMaterial*> materials;
    std::vector<std::string> elements;
    for (auto& [key, some] : groups) {
        materials.push_back(&findings.materials[key.second]);
        elements.emplace_back(element_names.at(static_cast<std::size_t>(key.first)));
        table.rows.push_back({table.rows.size(), materials.back()->name});
        table.sensors.push_back(std::move(some));
    }
    table.columns.push_back(text_column("element", "On", elements, ColumnRole::identity));
    const bool is_of_points = findings.sensors.front().surface == Surface::point;
    add(table, {"area_m2", "Area", units::square_metres, 0}, [&](std::size_t row) {
        return is_of_points ? no_value : area_of(findings.sensors, table.sensors[row]);
    });
    add(table, {"assumed_pct", "Assumed", units::percent, 0}, [&](std::size_t row) {
        return mean_over(findings.sensors, table.sensors[row],
                         [&](std::size_t i) { return findings.makeups[i].is_assumed ? 100 : 0; });
    });
    const auto sunlight = [&](std::size_t row) {
        return findings.mean(findings.sunlight_kwh_m2, table.sensors[row]);
    };
    add(table, {"albedo", "Albedo"}, [&](std::size_t row) { return materials[row]->albedo; });
    add(table, {"absorbed_kwh_m2", "Absorbs", units::daily_energy},
        [&](std::size_t row) { return sunlight(row) * (1 - materials[row]->albedo); });
    add(table, {"reflected_kwh_m2", "Reflects", units::daily_energy},
        [&](std::size_t row) { return sunlight(row) * materials[row]->albedo; });
    add_means(table, {"surface_c", "By day", units::celsius, 1},
              findings.of(Temperature::surface)[findings.main_hour], findings);
    add_means(table, {"night_surface_c", "At night", units::celsius, 1},
              findings.of(Temperature::surface)[findings.night_hour()], findings);
    return table;
}

void add_changes(const HeatComparison& comparison, ResultTable& table) {
    const HeatFindings& findings = comparison.option;
    for (const TemperatureWords& words : temperatures) {
        ResultColumn column{fmt::format("{}_change_k", words.name),
                            fmt::format("{}, change", words.brief),
                            units::kelvin,
                            words.kind == Temperature::air ? 2 : 1,
                            {},
                            ColumnRole::change};
        column.is_detail = words.kind == Temperature::radiant;
        add_means(table, std::move(column), comparison.change(words.kind, findings.main_hour), findings);
    }
}

ResultTable table_of_spaces(const StudyContext& context, const HeatFindings& findings,
                            const HeatComparison* comparison, StudyResult& result) {
    const Subjects subjects(context);
    CoverageGauge gauge(context, result);
    ResultTable table{
        .kind = SubjectKind::space,
        .remark = fmt::format(
            "Temperatures are means over the space at {}, the hour that feels hottest. A place is bearable "
            "under a UTCI of {:g} °C; the share for {} is of the area and the time together.",
            findings.when(findings.main_hour), findings.bearable_c, findings.daytime_text)};
    std::vector<Coverage> coverages;
    for (auto& [space, some] : sensors_by_space(context.loaded.site, result)) {
        table.rows.push_back(subjects.space(space));
        coverages.push_back(gauge.of_space(space, some));
        std::erase_if(some, [&](std::uint32_t i) { return findings.makeups[i].is_water; });
        table.sensors.push_back(std::move(some));
    }
    add(table, {"measured_area_m2", "Area", units::square_metres, 0},
        [&](std::size_t row) { return area_of(findings.sensors, table.sensors[row]); });
    add_means(table, {"bearable_pct", "Bearable then", units::percent, 0},
              findings.bearable_pct(std::array{findings.main_hour}), findings);
    add_means(table, {"bearable_daytime_pct", "Bearable by day", units::percent, 0},
              findings.bearable_pct(findings.daytime), findings);
    for (const TemperatureWords& words : temperatures) {
        ResultColumn column{fmt::format("{}_c", words.name), words.brief, units::celsius, 1};
        column.is_detail = comparison != nullptr && words.kind != Temperature::felt;
        add_means(table, std::move(column), findings.of(words.kind)[findings.main_hour], findings);
    }
    for (ResultColumn& column : stress_hour_columns(findings)) {
        const std::vector<float> values = std::move(column.numbers);
        column.is_detail = column.is_detail || comparison != nullptr;
        add_means(table, std::move(column), values, findings);
    }
    if (comparison != nullptr) {
        add_changes(*comparison, table);
    }
    report_coverage(coverages, table, result.report);
    return table;
}

ResultTable table_of_buildings(const StudyContext& context, const HeatFindings& findings,
                               const StudyResult& result) {
    const Subjects subjects(context);
    ResultTable table{.kind = SubjectKind::building, .is_by_group = true};
    for (auto& [building, some] : sensors_by_building(context.loaded.site, result, true)) {
        table.rows.push_back(subjects.building(building));
        table.rows.back().is_detail = true;
        table.sensors.push_back(std::move(some));
    }
    for (const auto& [surface, name, label] :
         {std::tuple(Surface::roof, "roof", "Roof"), {Surface::facade, "wall", "Walls"}}) {
        std::vector<SensorList> own;
        std::vector<std::string> materials;
        for (const SensorList& some : table.sensors) {
            std::map<MaterialId, double> areas;
            for (const std::uint32_t i : own.emplace_back(those_on(surface, findings.sensors, some))) {
                areas[findings.makeups[i].material] += findings.sensors[i].area_m2;
            }
            materials.push_back(
                areas.empty() ? ""
                              : findings
                                    .materials[std::ranges::max_element(
                                                   areas, {}, [](const auto& one) { return one.second; })
                                                   ->first]
                                    .name);
        }
        table.columns.push_back(text_column(fmt::format("{}_made_of", name), label, std::move(materials)));
        for (const auto& [prefix, hour] :
             {std::pair("", findings.main_hour), {"night_", findings.night_hour()}}) {
            add(table,
                {.name = fmt::format("{}{}_c", prefix, name),
                 .label = label,
                 .unit = units::celsius,
                 .decimals = 1,
                 .qualifier = findings.when(hour)},
                [&, at = hour](std::size_t row) {
                    return findings.mean(Temperature::surface, at, own[row]);
                });
        }
    }
    return table;
}

ResultTable table_of_readings(const StudyInputs& inputs, const HeatFindings& findings) {
    ResultTable table{.kind = SubjectKind::reading};
    const std::size_t hours = findings.hours.size();
    std::vector<std::optional<std::size_t>> sensors(inputs.points.size());
    for (std::size_t i = 0; i < findings.sensors.size(); ++i) {
        sensors.at(findings.sensors[i].index) = i;
    }
    for (std::size_t row = 0; row < sensors.size() * hours; ++row) {
        table.rows.push_back({.subject = row / hours,
                              .name = point_name(inputs, row / hours),
                              .position = {.time = findings.hours[row % hours].start}});
        table.points.push_back(inputs.points[row / hours].place);
        table.user_points.push_back(row / hours);
    }
    add_times(table, findings);
    const auto reading = [&](const std::function<float(std::size_t hour, std::size_t sensor)>& value) {
        return [&, value](std::size_t row) {
            const std::optional<std::size_t> sensor = sensors[row / hours];
            return sensor ? value(row % hours, *sensor) : no_value;
        };
    };
    for (const Temperature kind :
         {Temperature::air, Temperature::surface, Temperature::radiant, Temperature::felt}) {
        const TemperatureWords& words = temperatures.at(static_cast<std::size_t>(kind));
        add(table, {fmt::format("{}_c", words.name), words.label, units::celsius, 2},
            reading([&, kind](std::size_t hour, std::size_t i) { return findings.of(kind)[hour][i]; }));
    }
    add(table, {.name = "stress", .label = "Heat stress", .classes = stress_classes()},
        reading([&](std::size_t hour, std::size_t i) {
            return static_cast<float>(stress_at(findings.of(Temperature::felt)[hour][i]));
        }));
    add(table, {"utci_wind_m_s", "Wind at 10 m, for the UTCI", units::metres_a_second, 2},
        reading([&](std::size_t hour, std::size_t i) {
            return std::clamp(findings.wind_for_utci(hour, i), Utci::least_wind_m_s, Utci::most_wind_m_s);
        }));
    add(table, {"vapour_kpa", "Vapour pressure", {"kPa", "kPa"}, 3},
        reading([&](std::size_t hour, std::size_t) { return findings.hours[hour].weather.vapour_hpa / 10; }));
    table.columns.push_back({.name = "measured_note",
                             .label = "Note",
                             .role = ColumnRole::note,
                             .text = [sensors, hours](std::size_t row) {
                                 return sensors[row / hours]
                                            ? ""
                                            : "It lies inside a building or under the ground.";
                             }});
    return table;
}

}  // namespace

void add_heat_tables(const StudyContext& context, const HeatFindings& findings,
                     const HeatComparison* comparison, StudyResult& result) {
    result.tables.push_back(table_of_hours(findings));
    result.tables.push_back(table_of_materials(findings));
    if (result.is_of_points) {
        result.tables.push_back(table_of_readings(context.loaded.site.study_inputs, findings));
        result.main_table = SubjectKind::reading;
    } else {
        result.tables.push_back(table_of_spaces(context, findings, comparison, result));
        result.tables.push_back(table_of_buildings(context, findings, result));
    }
}

}  // namespace sunfield
