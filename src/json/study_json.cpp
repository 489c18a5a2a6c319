#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "json/json.h"

namespace sunfield {
namespace {

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// Returns a cell, rounded as it is in the other outputs.
Json value_of(const DataColumn& column, std::size_t row) {
    if (column.type == "text") {
        return text_or_null(column.texts[row]);
    }
    const double number = column.numbers[row];
    if (!std::isfinite(number)) {
        return nullptr;
    }
    if (column.type == "class") {
        return column.classes.at(static_cast<std::size_t>(number));
    }
    const bool is_copied = column.role == "attribute";
    const bool rounds_to_zero = !is_copied && std::abs(number) < 0.5 * std::pow(10, -column.decimals);
    return Json::parse(is_copied ? fmt::format("{}", number)
                                 : fmt::format("{:.{}f}", rounds_to_zero ? 0 : number, column.decimals));
}

Json column_json(const DataColumn& column) {
    Json json{{"name", column.name},
              {"label", column.label},
              {"type", column.type},
              {"unit", text_or_null(column.unit)},
              {"role", column.role},
              {"quantity", column.quantity},
              {"time", text_or_null(column.time)},
              {"scenario", text_or_null(column.scenario)}};
    if (column.type == "class") {
        json["classes"] = column.classes;
    }
    return json;
}

Json row_json(const DataTable& table, std::size_t row) {
    const DataRow about = table.rows.empty() ? DataRow{row} : table.rows[row];
    Json values = Json::object();
    for (const DataColumn& column : table.columns) {
        // Map data has hundreds of attributes, of which a row has a few.
        if (Json value = value_of(column, row); !value.is_null() || column.role != "attribute") {
            values[column.name] = std::move(value);
        }
    }
    return {{"subject", about.subject},
            {"name", text_or_null(about.name)},
            {"time", text_or_null(about.time)},
            {"scenario", text_or_null(about.scenario)},
            {"values", std::move(values)}};
}

Json legend_json(const DataLegend& legend) {
    Json entries = Json::array();
    for (const DataLegend::Entry& entry : legend.entries) {
        entries.push_back({{"value", entry.value}, {"color", entry.color}});
    }
    return legend.column.empty()
               ? Json()
               : Json{{"column", legend.column}, {"title", legend.title}, {"entries", entries}};
}

Json table_json(const DataTable& table, bool with_rows) {
    Json json{{"row_count", table.row_count},
              {"columns", Json::array()},
              {"legend", legend_json(table.legend)},
              {"rows", nullptr}};
    bool has_values = false;
    for (const DataColumn& column : table.columns) {
        json["columns"].push_back(column_json(column));
        has_values = has_values || !column.numbers.empty() || !column.texts.empty();
    }
    for (std::size_t row = 0; with_rows && has_values && row < table.row_count; ++row) {
        json["rows"].push_back(row_json(table, row));
    }
    return json;
}

}  // namespace

std::string study_json(const StudyData& data, bool with_rows) {
    Json parameters = Json::object();
    for (const Attribute& parameter : data.parameters) {
        parameters[parameter.name] = parameter.value;
    }
    Json tables = Json::object();
    for (const DataTable& table : data.tables) {
        tables[table.name] = table_json(table, with_rows);
    }
    return json_text({{"study", data.kind},
                      {"title", data.title},
                      {"occasion", data.occasion},
                      {"headlines", data.headlines},
                      {"warnings", data.warnings},
                      {"credits", data.credits},
                      {"parameters", std::move(parameters)},
                      {"method", data.method},
                      {"times", data.times},
                      {"scenarios", data.scenarios},
                      {"options", data.options},
                      {"rules", data.rules},
                      {"main_table", data.tables.front().name},
                      {"tables", std::move(tables)}});
}

}  // namespace sunfield
