#include "api/study_data.h"

#include <algorithm>
#include <array>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "export/results/result_tables.h"
#include "export/results/table_legend.h"
#include "geo/projection.h"
#include "pipeline/pipeline.h"

namespace sunfield {
namespace {

const char* name_of(ColumnRole role) {
    return std::array{"value",  "identity", "date", "loss",    "affected_area", "rank",
                      "change", "verdict",  "note", "finding", "doubt"}
        .at(static_cast<std::size_t>(role));
}

DataColumn describe(const FileTable::Column& column) {
    DataColumn data{.name = column.name,
                    .type = column.is_number ? "number" : "text",
                    .label = column.name,
                    .role = "attribute",
                    .quantity = column.name};
    if (const ResultColumn* about = column.about.get()) {
        data.label = about->label.empty() ? column.name : about->label;
        data.unit = about->unit.symbol;
        data.role = name_of(about->role);
        data.quantity = about->quantity.empty() ? column.name : about->quantity;
        data.time = about->position.time;
        data.scenario = about->position.scenario;
        data.decimals = column.is_number ? about->decimals : 0;
        for (const ResultClass& one : about->classes) {
            data.type = "class";
            data.classes.push_back(one.name);
        }
    }
    return data;
}

void copy_values(const FileTable::Column& column, std::size_t rows, DataColumn& data) {
    for (std::size_t row = 0; row < rows; ++row) {
        if (column.number) {
            data.numbers.push_back(column.number(row));
        } else if (column.is_number) {
            data.numbers.push_back(parse_number(column.cell(row)).value_or(no_value));
        } else {
            data.texts.push_back(column.cell(row));
        }
    }
}

PlanGeometry geometry_of(const FileTable& table, std::size_t row, const Projection& projection) {
    const auto in_degrees = [&](glm::dvec2 metres) {
        const glm::dvec2 degrees = projection.to_degrees(metres);
        return Coordinate{degrees.x, degrees.y};
    };
    if (table.point) {
        return {.point = in_degrees(table.point(row))};
    }
    PlanGeometry geometry;
    for (const Polygon& polygon : table.area(row)) {
        auto& rings = geometry.polygons.emplace_back();
        for (const Ring& ring : polygon) {
            std::ranges::transform(ring, std::back_inserter(rings.emplace_back()), in_degrees);
        }
    }
    return geometry;
}

DataTable data_table(const FileTable& table, const Projection& projection, const ResultsOptions& options) {
    const bool is_grid = !table.subject;
    DataTable data{table.name(), table.rows};
    for (const FileTable::Column& column : table.columns) {
        copy_values(column, is_grid && !options.grid_values ? 0 : table.rows,
                    data.columns.emplace_back(describe(column)));
    }
    for (std::size_t row = 0; row < table.rows && !is_grid; ++row) {
        const ResultRow about = table.subject(row);
        data.rows.push_back({about.subject, about.name, about.position.time, about.position.scenario});
        if (options.geometries && (table.point || table.area)) {
            data.geometries.push_back(geometry_of(table, row, projection));
        }
    }
    return data;
}

template <class Item>
const Item& named(const std::vector<Item>& items, std::string_view name, std::string_view noun) {
    std::vector<std::string> names;
    for (const Item& item : items) {
        if (item.name == name) {
            return item;
        }
        names.push_back(item.name);
    }
    refuse("there is no {0} {1}. The {0}s are {2}.", noun, in_quotes(name), join(names));
}

}  // namespace

const DataColumn& DataTable::column(std::string_view column_name) const {
    return named(columns, column_name, "column");
}

const DataTable& StudyData::table(std::string_view table_name) const {
    return named(tables, table_name, "table");
}

StudyData study_data(const StudyRuns& runs, const Settings& settings, const ResultsOptions& options) {
    const StudyRun& last = runs.back();
    StudyData data{.title = last.result->report.title,
                   .occasion = last.rule.empty() ? last.result->report.occasion : "",
                   .headlines = headlines_of(runs),
                   .credits = last.loaded->summary.credits};
    const auto add_new = [](const std::vector<std::string>& texts, std::vector<std::string>& all) {
        std::ranges::copy_if(texts, std::back_inserter(all), [&](const std::string& text) {
            return !text.empty() && std::ranges::count(all, text) == 0;
        });
    };
    for (const StudyRun& run : runs) {
        const ReportText& report = run.result->report;
        add_new(report.method, data.method);
        add_new(run.result->times(), data.times);
        add_new(run.result->scenarios(), data.scenarios);
        add_new({run.option}, data.options);
        add_new({run.rule}, data.rules);
        Assignments parameters = report.parameters;
        if (!report.pass_mark.empty()) {
            parameters.insert(parameters.begin(), Assignment{"Pass mark", report.pass_mark});
        }
        for (const Assignment& parameter : parameters) {
            data.parameters.push_back(
                {(run.label().empty() ? "" : run.label() + ": ") + parameter.key, parameter.value});
        }
    }
    std::ranges::sort(data.times);
    const StudyRun& pictured = runs[pictured_runs(runs, "").front()];
    const Projection projection(last.loaded->site.origin);
    for (const FileTable& table : tables_of(runs, settings.study.table)) {
        data.tables.push_back(data_table(table, projection, options));
        data.tables.back().legend = legend_of(table, *pictured.result, settings);
    }
    return data;
}

}  // namespace sunfield
