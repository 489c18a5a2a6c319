#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "study/heat/heat_outputs.h"

namespace sunfield {
namespace {

/// These are the colours of a thermal camera.
constexpr const char* thermal_ramp =
    "#05051f,#23209a,#8526b0,#cf3585,#f0603a,#fb9616,#fcc62e,#fee978,#fffdf0";
constexpr const char* felt_ramp = "#f4f6dc,#fdeea6,#fbc96b,#f69d4c,#e8603a,#c4222e,#6e0b3c";
constexpr const char* stress_ramp = "#f7f0c8,#fbc96b,#f2863f,#d3342b,#7a0c3c";

const char* ramp_for(Temperature kind) {
    return kind == Temperature::surface ? thermal_ramp : felt_ramp;
}

ResultColumn coloured(ResultColumn column, const char* ramp, std::string qualifier = "") {
    column.ramp = ramp;
    column.qualifier = std::move(qualifier);
    return column;
}

std::vector<float> greatest(const HourlyValues& values) {
    std::vector<float> most = values.front();
    for (const std::vector<float>& hour : values) {
        std::ranges::transform(most, hour, most.begin(), [](float a, float b) { return std::max(a, b); });
    }
    return most;
}

ResultColumn stress_column(const HeatFindings& findings) {
    ResultColumn column{.name = "stress",
                        .label = "Heat stress",
                        .classes = stress_classes(),
                        .qualifier = findings.when(findings.main_hour)};
    std::ranges::transform(
        findings.of(Temperature::felt)[findings.main_hour], std::back_inserter(column.numbers),
        [](float felt_c) { return is_gap(felt_c) ? no_value : static_cast<float>(stress_at(felt_c)); });
    return column;
}

void add_material_columns(const HeatFindings& findings, std::vector<ResultColumn>& columns) {
    ResultColumn classes{.name = "thermal_material", .label = "Material"};
    ResultColumn albedo = as_detail({"albedo", "Albedo"});
    ResultColumn absorbed = as_detail({"absorbed_kwh_m2", "Sunlight absorbed", units::daily_energy});
    ResultColumn reflected = as_detail({"reflected_kwh_m2", "Sunlight reflected", units::daily_energy});
    std::map<MaterialId, float> used;
    std::ranges::for_each(findings.makeups, [&](const Makeup& makeup) { used.emplace(makeup.material, 0); });
    for (auto& [id, index] : used) {
        index = static_cast<float>(classes.classes.size());
        classes.classes.push_back({findings.materials[id].name, findings.materials[id].color});
    }
    for (std::size_t i = 0; i < findings.makeups.size(); ++i) {
        classes.numbers.push_back(used.at(findings.makeups[i].material));
        albedo.numbers.push_back(static_cast<float>(findings.materials[findings.makeups[i].material].albedo));
        reflected.numbers.push_back(albedo.numbers.back() * findings.sunlight_kwh_m2[i]);
        absorbed.numbers.push_back(findings.sunlight_kwh_m2[i] - reflected.numbers.back());
    }
    for (ResultColumn* column : {&classes, &albedo, &absorbed, &reflected}) {
        columns.push_back(std::move(*column));
    }
}

void add_changes(const HeatComparison& comparison, std::vector<ResultColumn>& columns) {
    const HeatFindings& findings = comparison.option;
    for (const bool is_night : {false, true}) {
        const std::size_t hour = is_night ? findings.night_hour() : findings.main_hour;
        for (const TemperatureWords& words : temperatures) {
            columns.push_back(
                {.name = fmt::format("{}{}_change_k", is_night ? "night_" : "", words.name),
                 .label = fmt::format("Change in {}{}", static_cast<char>(*words.label - 'A' + 'a'),
                                      words.label + 1),
                 .unit = units::kelvin,
                 .decimals = words.kind == Temperature::air ? 2 : 1,
                 .numbers = comparison.change(words.kind, hour),
                 .role = ColumnRole::change,
                 .qualifier = findings.when(hour),
                 .is_detail = is_night});
        }
    }
}

}  // namespace

std::vector<ResultColumn> stress_hour_columns(const HeatFindings& findings) {
    constexpr std::array names{"cold_stress_h", "no_stress_h",   "moderate_h",
                               "strong_h",      "very_strong_h", "extreme_h"};
    constexpr std::array labels{"Cold stress",   "No stress",          "Moderate stress",
                                "Strong stress", "Very strong stress", "Extreme stress"};
    std::vector<ResultColumn> columns;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto stress = static_cast<Stress>(i);
        ResultColumn& column = columns.emplace_back(
            coloured({names.at(i), labels.at(i), {"h", "h a day"}, 1, findings.hours_in(stress, stress)},
                     stress > Stress::none ? stress_ramp : "blues"));
        column.is_detail = stress <= Stress::none ||
                           std::ranges::none_of(column.numbers, [](float hours) { return hours > 0; });
    }
    return columns;
}

void add_summary_columns(const HeatFindings& findings, const HeatComparison* comparison,
                         StudyResult& result) {
    std::vector<ResultColumn>& columns = result.columns;
    columns.push_back(stress_column(findings));
    for (const TemperatureWords& words : temperatures) {
        columns.push_back(coloured({fmt::format("max_{}_c", words.name), words.label, units::celsius, 1,
                                    greatest(findings.of(words.kind))},
                                   ramp_for(words.kind), "highest"));
    }
    columns.push_back(coloured(
        {"unbearable_h", fmt::format("UTCI of {:g} °C or more", findings.bearable_c), {"h", "h a day"}, 1},
        stress_ramp));
    std::vector<std::size_t> all_hours(findings.hours.size());
    std::ranges::generate(all_hours, [hour = std::size_t{0}]() mutable { return hour++; });
    std::ranges::transform(findings.bearable_pct(all_hours), std::back_inserter(columns.back().numbers),
                           [](float percent) { return 24 * (100 - percent) / 100; });
    columns.push_back(coloured(
        {"bearable_daytime_pct", "Bearable", units::percent, 0, findings.bearable_pct(findings.daytime)},
        "#7a0c3c,#d3342b,#f2863f,#fbe38a,#8fcfa8,#2f8f83", findings.daytime_text));
    std::ranges::transform(stress_hour_columns(findings), std::back_inserter(columns), as_detail);
    for (const auto& [name, hour] :
         {std::pair("day_island_k", findings.main_hour), {"night_island_k", findings.night_hour()}}) {
        ResultColumn& island = columns.emplace_back(as_detail(
            coloured({name, "Air over the station's", units::kelvin, 2, findings.of(Temperature::air)[hour]},
                     stress_ramp, findings.when(hour))));
        std::ranges::for_each(island.numbers, [station_c = findings.hours[hour].weather.air_c](float& air_c) {
            air_c -= station_c;
        });
    }
    if (findings.to_ten_metres) {
        columns.push_back(as_detail(
            coloured({"wind_ratio", "Wind over the station's", {}, 2, findings.wind_ratios}, "blues")));
    }
    add_material_columns(findings, columns);
    if (comparison != nullptr) {
        add_changes(*comparison, columns);
    }
}

void add_hourly_columns(const HeatFindings& findings, std::array<HourlyValues, temperatures.size()> values,
                        StudyResult& result) {
    std::vector<float> leaves_c;
    for (const std::vector<float>& air_c : values.at(static_cast<std::size_t>(Temperature::air))) {
        leaves_c.push_back(findings.mean(air_c, findings.people));
    }
    std::vector<ResultColumn> hourly;
    for (const TemperatureWords& words : temperatures) {
        for (std::size_t index = 0; index < findings.hours.size(); ++index) {
            const HeatHour& hour = findings.hours[index];
            std::string day = findings.hours.size() > 24 ? hour.date.text() + "_" : "";
            std::ranges::replace(day, '-', '_');
            hourly.push_back({.name = fmt::format("{}_c_{}{:02}", words.name, day, hour.of_day),
                              .label = words.label,
                              .unit = units::celsius,
                              .decimals = words.kind == Temperature::air && findings.to_ten_metres ? 2 : 1,
                              .numbers = std::move(values.at(static_cast<std::size_t>(words.kind))[index]),
                              .quantity = fmt::format("{}_c", words.name),
                              .position = {.time = hour.start},
                              .qualifier = findings.when(index),
                              .is_detail = true,
                              .ramp = ramp_for(words.kind),
                              .hour_start_s = hour.start_s,
                              .of_leaves = words.kind == Temperature::surface ? std::optional(leaves_c[index])
                                                                              : std::nullopt});
        }
    }
    const auto name_of = [&](Temperature kind, std::size_t hour) {
        return hourly[static_cast<std::size_t>(kind) * findings.hours.size() + hour].name;
    };
    result.main_hour = findings.hours[findings.main_hour].start;
    result.shown = name_of(Temperature::felt, findings.main_hour);
    result.filmed = name_of(Temperature::surface, findings.main_hour);
    result.further_views = {result.filmed, name_of(Temperature::surface, findings.night_hour())};
    // They go first, so that they head the viewers' list.
    std::ranges::move(result.columns, std::back_inserter(hourly));
    result.columns = std::move(hourly);
}

}  // namespace sunfield
