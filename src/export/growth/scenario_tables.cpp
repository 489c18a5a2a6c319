#include "export/growth/scenario_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "geo/projection.h"
#include "growth/scenario_text.h"

namespace sunfield {
namespace {

/// A building of the table, which is either a real one or an invented one.
struct Row {
    const Building* real = nullptr;
    const NewBuilding* invented = nullptr;
    int removed = 0;
};

/// An invented building takes these of its model's fields, so that it is drawn as its model is.
constexpr std::string_view inherited_fields =
    "building roof:shape roof:height roof:orientation roof:colour roof:material building:colour "
    "building:material";

std::string year_text(int year) {
    return year == 0 ? "" : std::to_string(year);
}

std::string invented_field(const NewBuilding& building, const std::string& name, const Site& start) {
    if (building.model && std::ranges::count(split(inherited_fields, " "), name) > 0) {
        return std::string(start.attributes.find(start.buildings[*building.model].row, name));
    }
    return name != "building" ? "" : building.storeys > 3 ? "apartments" : "yes";
}

std::vector<Row> rows_of(const GrowthScenario& scenario, bool with_real) {
    const std::vector<Building>& real = scenario.start->buildings;
    std::vector<int> removed(real.size());
    for (const NewBuilding& building : scenario.buildings) {
        if (building.replaces) {
            removed[*building.replaces] = building.year;
        }
    }
    std::vector<Row> rows;
    for (std::size_t i = 0; with_real && i < real.size(); ++i) {
        if (!real[i].footprint.empty()) {
            rows.push_back({&real[i], nullptr, removed[i]});
        }
    }
    for (const NewBuilding& building : scenario.buildings) {
        rows.push_back({nullptr, &building});
    }
    return rows;
}

FileTable table_of_buildings(const GrowthScenario& scenario, bool with_real, double storey_m) {
    const Site& start = *scenario.start;
    const auto rows = std::make_shared<std::vector<Row>>(rows_of(scenario, with_real));
    FileTable table{SubjectKind::building, rows->size(), {}};
    table.area = [rows](std::size_t i) {
        return (*rows)[i].real != nullptr ? (*rows)[i].real->footprint : (*rows)[i].invented->footprint;
    };
    const auto add = [&](const char* name, bool is_number, const auto& of_real, const auto& of_invented) {
        table.columns.push_back({name, is_number, [=](std::size_t i) -> std::string {
                                     const Row& row = (*rows)[i];
                                     return row.real != nullptr ? of_real(row) : of_invented(*row.invented);
                                 }});
    };
    const auto metres = [](double value) { return fmt::format("{:.2f}", value); };
    const auto blank = [](const auto&) { return std::string(); };
    add(
        "height", true, [=](const Row& row) { return metres(row.real->top_m); },
        [=](const NewBuilding& one) { return metres(one.height_m); });
    add(
        "min_height", true,
        [=](const Row& row) { return row.real->base_m > 0 ? metres(row.real->base_m) : ""; }, blank);
    add(
        "year_built", true, [](const Row& row) { return year_text(row.real->years.from); },
        [](const NewBuilding& one) { return year_text(one.year); });
    add(
        "year_removed", true, [](const Row& row) { return year_text(row.removed); }, blank);
    add(
        "invented", true, [](const Row& row) { return std::string(row.real->is_invented ? "1" : "0"); },
        [](const NewBuilding&) { return std::string("1"); });
    add(
        "floor_area_m2", true,
        [=](const Row& row) {
            return fmt::format("{:.1f}", area(row.real->footprint) * storeys_of(*row.real, storey_m));
        },
        [](const NewBuilding& one) { return fmt::format("{:.1f}", one.floor_area_m2()); });
    add(
        "storeys", true, [](const Row& row) { return year_text(row.real->appearance.storeys); },
        [](const NewBuilding& one) { return std::to_string(one.storeys); });
    add(
        "height_source", false, [](const Row& row) { return std::string(height_source(*row.real)); },
        [&start](const NewBuilding& one) {
            return std::string(one.model && start.buildings[*one.model].height_is_storeys ? "storeys"
                                                                                          : "scenario");
        });
    add("scenario", false, blank, [name = scenario.figures.name](const NewBuilding&) {
        return fmt::format("{}: {}", no_forecast, name);
    });

    // The table of footprints has the real buildings in the same order, and then three columns of its own.
    const std::size_t own_columns = table.columns.size();
    const FileTable kept = table_of_footprints(start, std::vector(start.attributes.names().size(), true));
    for (const FileTable::Column& column : std::span(kept.columns).first(kept.columns.size() - 3)) {
        const bool is_taken =
            std::ranges::any_of(std::span(table.columns).first(own_columns),
                                [&](const FileTable::Column& own) { return own.name == lower(column.name); });
        if (!is_taken && !column.name.starts_with("input_height_")) {
            table.columns.push_back(
                {column.name, column.is_number, [rows, column, &start](std::size_t i) {
                     const Row& row = (*rows)[i];
                     return row.real != nullptr ? column.cell(i)
                                                : invented_field(*row.invented, lower(column.name), start);
                 }});
        }
    }
    return table;
}

FileTable::Column constant(const char* name, bool is_number, std::string_view value) {
    return {name, is_number, [value](std::size_t) { return std::string(value); }};
}

FileTable table_of_streets(const std::vector<NewStreet>& streets) {
    constexpr std::array origins{"grown", "planned", "assumed"};
    const auto highway = [&](std::size_t i) {
        return streets[i].origin == NewStreet::Origin::planned ? "tertiary" : "residential";
    };
    return {
        .rows = streets.size(),
        .columns = {{"highway", false, highway},
                    {"width", true, [&](std::size_t i) { return fmt::format("{:.1f}", streets[i].width_m); }},
                    {"year_built", true, [&](std::size_t i) { return year_text(streets[i].year); }},
                    constant("invented", true, "1"),
                    {"origin", false,
                     [&, origins](std::size_t i) {
                         return origins.at(static_cast<std::size_t>(streets[i].origin));
                     }}},
        .line = [&](std::size_t i) { return streets[i].line; },
        .own_name = invented_streets_layer};
}

FileTable table_of_plots(const std::vector<NewPlot>& plots) {
    return {.rows = plots.size(),
            .columns = {constant("kind", false, "garden"),
                        {"area_m2", true,
                         [&](std::size_t i) { return fmt::format("{:.1f}", signed_area(plots[i].outline)); }},
                        {"year_built", true, [&](std::size_t i) { return year_text(plots[i].year); }},
                        constant("invented", true, "1")},
            .area = [&](std::size_t i) { return Footprint{{plots[i].outline}}; },
            .own_name = invented_plots_layer};
}

std::vector<InputFeature> features_of(const FileTable& table, const Projection& projection) {
    const auto in_degrees = [&](const Ring& ring) {
        std::vector<Coordinate> points;
        for (const glm::dvec2 point : ring) {
            const glm::dvec2 degrees = projection.to_degrees(point);
            points.push_back({degrees.x, degrees.y});
        }
        return points;
    };
    std::vector<InputFeature> features(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
        InputFeature& feature = features[row];
        for (const FileTable::Column& column : table.columns) {
            // A unit in the value wins over the one that the user has named for the real buildings.
            if (const std::string cell = column.cell(row); !cell.empty()) {
                feature.attributes.push_back({column.name, column.name == "height" ? cell + " m" : cell});
            }
        }
        feature.geometry.line = in_degrees(table.line ? table.line(row) : Ring());
        for (const Polygon& polygon : table.area ? table.area(row) : Footprint()) {
            std::ranges::transform(polygon, std::back_inserter(feature.geometry.polygons.emplace_back()),
                                   in_degrees);
        }
    }
    return features;
}

}  // namespace

std::vector<FileTable> tables_of(const GrowthScenario& scenario, bool with_real) {
    std::vector<FileTable> tables{table_of_buildings(scenario, with_real, scenario.storey_m),
                                  table_of_streets(scenario.streets), table_of_plots(scenario.plots)};
    std::erase_if(tables, [](const FileTable& table) { return table.rows == 0; });
    return tables;
}

FileTable table_of_years(std::span<const GrowthScenario> scenarios) {
    const auto rows = std::make_shared<std::vector<std::pair<const ScenarioFigures*, GrowthYear>>>();
    for (const GrowthScenario& scenario : scenarios) {
        for (const GrowthYear& year : scenario.figures.years) {
            rows->emplace_back(&scenario.figures, year);
        }
    }
    FileTable table{
        .rows = rows->size(),
        .columns = {{"scenario", false, [rows](std::size_t i) { return (*rows)[i].first->name; }}}};
    const auto add = [&](const char* name, auto member, int decimals) {
        table.columns.push_back({name, true, [=](std::size_t i) {
                                     return fmt::format(
                                         "{:.{}f}", static_cast<double>((*rows)[i].second.*member), decimals);
                                 }});
    };
    add("year", &GrowthYear::year, 0);
    add("land_ha", &GrowthYear::land_ha, 2);
    if (scenarios.front().figures.has_buildings) {
        add("floor_area_m2", &GrowthYear::floor_area_m2, 0);
        add("invented_buildings", &GrowthYear::buildings, 0);
        add("rebuilt", &GrowthYear::rebuilt, 0);
        add("streets_m", &GrowthYear::streets_m, 0);
        add("density", &GrowthYear::density, 4);
    }
    table.columns.push_back(constant("note", false, no_forecast));
    return table;
}

std::vector<Input> inputs_of(const GrowthScenario& scenario) {
    const Projection projection(scenario.start->origin);
    std::vector<Input> inputs;
    for (const FileTable& table : tables_of(scenario, false)) {
        const bool is_buildings = table.own_name.empty();
        inputs.push_back(
            {.path = "the scenario's " + table.name(),
             .role = is_buildings ? "buildings" : "cover",
             .crs = "EPSG:4326",
             .features = std::make_shared<std::vector<InputFeature>>(features_of(table, projection)),
             .is_of_option = is_buildings});
    }
    return inputs;
}

}  // namespace sunfield
