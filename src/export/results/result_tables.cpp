#include "export/results/result_tables.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "core/fail.h"
#include "core/output_file.h"
#include "geo/projection.h"
#include "geo/repair.h"
#include "study/sensors/local_frame.h"
#include "study/setup.h"

namespace sunfield {
namespace {

using Column = FileTable::Column;

/// The most attributes that are copied. OpenStreetMap has more tags than a table can have columns.
constexpr std::size_t most_kept = 250;

/// Tells whether text can be stored as a number without loss. 007 and an id of twenty digits cannot.
bool is_plain_number(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool has_leading_zero = digits.size() > 1 && digits[0] == '0' && digits[1] != '.';
    return parse_number(text) && digits.find_first_not_of("0123456789.") == std::string_view::npos &&
           !has_leading_zero && std::min(digits.find('.'), digits.size()) <= 15;
}

/// Returns the names of the commonest attributes of those rows, in the table's order.
std::vector<std::string> names_in(const AttributeTable& table, const std::vector<std::size_t>& rows) {
    std::vector<std::size_t> uses(table.names().size());
    for (const std::size_t row : rows) {
        std::ranges::for_each(table.row(row),
                              [&](const AttributeTable::Entry& entry) { ++uses[entry.name]; });
    }
    std::vector<std::size_t> order(uses.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t name) { return uses[name] == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t name) { return uses[name]; });
    order.resize(std::min(order.size(), most_kept));
    std::ranges::sort(order);
    std::vector<std::string> names(order.size());
    std::ranges::transform(order, names.begin(), [&](std::size_t name) { return table.names()[name]; });
    return names;
}

std::vector<Column> kept_columns(const AttributeTable& table, const std::vector<std::string>& names,
                                 std::vector<std::size_t> rows) {
    const auto shared_rows = std::make_shared<std::vector<std::size_t>>(std::move(rows));
    std::vector<Column> columns;
    for (const std::string& name : names) {
        const std::size_t index = std::ranges::find(table.names(), name) - table.names().begin();
        const auto cell = [&table, shared_rows, index](std::size_t row) {
            const std::span<const AttributeTable::Entry> entries = table.row((*shared_rows)[row]);
            const auto found = std::ranges::find(entries, index, &AttributeTable::Entry::name);
            return found == entries.end() ? std::string() : std::string(table.value(*found));
        };
        bool is_number = true;
        // Plots 1.1 and 1.10 are different plots, so a column that spells one number in two ways is text.
        std::unordered_map<double, std::string> spellings;
        for (std::size_t row = 0; is_number && row < shared_rows->size(); ++row) {
            const std::string text = cell(row);
            is_number = text.empty() || is_plain_number(text);
            if (const std::optional<double> value = parse_number(text);
                is_number && value && *value != std::floor(*value)) {
                is_number = spellings.try_emplace(*value, text).first->second == text;
            }
        }
        columns.push_back({name, is_number, cell});
    }
    return columns;
}

/// Appends result columns to the table. `row_of` maps a row of the table to the columns' row, if there is
/// one.
void add_results(const std::vector<ResultColumn>& columns,
                 const std::function<std::optional<std::size_t>(std::size_t)>& row_of, FileTable& table) {
    for (const ResultColumn& column : columns) {
        table.columns.push_back({column.name, !column.text, [&column, row_of](std::size_t row) {
                                     const std::optional<std::size_t> own = row_of(row);
                                     return own ? column.at(*own) : "";
                                 }});
    }
}

/// Appends "_input" to the name of a user's column that clashes with a result's.
void rename_clashes(FileTable& table) {
    std::map<std::string, int> taken;
    for (auto& column : std::views::reverse(table.columns)) {
        while (taken[lower(column.name)]++ > 0) {
            column.name += "_input";
        }
    }
}

std::optional<std::size_t> same_row(std::size_t row) {
    return row;
}

/// The parts of one building have the same number in this column, in the tables of both sensors and
/// buildings.
Column whole_column(const Site& site, std::function<std::size_t(std::size_t)> feature_of) {
    return {"whole_index", true, [&site, feature_of = std::move(feature_of)](std::size_t row) {
                return feature_of(row) == no_building
                           ? ""
                           : std::to_string(site.buildings[feature_of(row)].group_id);
            }};
}

FileTable points_table(const StudyResult& result, const StudyInputs& study_inputs) {
    std::vector<std::size_t> rows(study_inputs.points.size());
    std::ranges::transform(study_inputs.points, rows.begin(), &SensorPoint::row);
    FileTable table{"sensors", rows.size(),
                    kept_columns(study_inputs.point_attributes, study_inputs.point_columns, rows),
                    [&](std::size_t row) { return study_inputs.points[row].place; }};
    add_results(
        result.columns,
        [&](std::size_t row) {
            const auto found = std::ranges::lower_bound(result.sensors, row, {}, &Sensor::index);
            return found != result.sensors.end() && found->index == row
                       ? std::optional<std::size_t>(found - result.sensors.begin())
                       : std::nullopt;
        },
        table);
    if (!result.point_notes.empty()) {
        table.columns.push_back(
            {"measured_note", false, [&](std::size_t row) { return result.point_notes[row]; }});
    }
    return table;
}

/// Returns the table of automatic sensors. Its first columns are those that --points reads.
FileTable sensors_table(const StudyResult& result, const Site& site, const Scene& scene) {
    const Sensors& sensors = result.sensors;
    FileTable table{
        "sensors", sensors.size(), {}, [&](std::size_t row) { return glm::dvec2(sensors[row].place); }};
    const auto add = [&](const char* name, int decimals, std::function<double(const Sensor&)> value) {
        table.columns.push_back({name, true, [&sensors, decimals, value = std::move(value)](std::size_t row) {
                                     return fmt::format("{:.{}f}", value(sensors[row]) + 0.0, decimals);
                                 }});
    };
    const auto projection = std::make_shared<Projection>(site.origin);
    add("lon", 8, [=](const Sensor& one) { return projection->to_degrees(one.place).x; });
    add("lat", 8, [=](const Sensor& one) { return projection->to_degrees(one.place).y; });
    add("z", 2, [&](const Sensor& one) { return std::max(one.place.z - site.terrain.z(one.place), 0.0); });
    const auto frames = std::make_shared<LocalFrames>(scene);
    for (const auto& [name, axis] : {std::pair("normal_east", 0), {"normal_north", 1}, {"normal_up", 2}}) {
        add(name, 3, [frames, axis = axis](const Sensor& one) {
            return frames->at(one.place).to_local(one.normal)[axis];
        });
    }
    add("area_m2", 3, &Sensor::area_m2);
    table.columns.push_back(
        {"surface", false, [&](std::size_t row) { return name_of(sensors[row].surface); }});
    table.columns.push_back({"building_index", true, [&](std::size_t row) {
                                 return sensors[row].building == no_building
                                            ? ""
                                            : std::to_string(sensors[row].building);
                             }});
    add_results(result.columns, same_row, table);
    table.columns.push_back(whole_column(site, [&](std::size_t row) { return sensors[row].building; }));
    return table;
}

FileTable buildings_table(const ResultRows& result_rows, const Site& site) {
    std::vector<std::size_t> rows(result_rows.subjects.size());
    std::ranges::transform(result_rows.subjects, rows.begin(),
                           [&](std::size_t building) { return site.buildings[building].row; });
    FileTable table{"buildings", rows.size(),
                    kept_columns(site.attributes, names_in(site.attributes, rows), rows)};
    table.columns.push_back(
        {"building_index", true, [&](std::size_t row) { return std::to_string(result_rows.subjects[row]); }});
    const auto wholes = std::make_shared<std::multimap<std::size_t, std::size_t>>();
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        wholes->emplace_hint(wholes->end(), result_rows.is_by_whole ? site.buildings[i].group_id : i, i);
    }
    table.area = [&, wholes](std::size_t row) {
        Footprint all;
        const std::size_t subject = result_rows.subjects[row];
        for (auto [part, end] =
                 wholes->equal_range(result_rows.is_by_whole ? site.buildings[subject].group_id : subject);
             part != end; ++part) {
            all.insert(all.end(), site.buildings[part->second].footprint.begin(),
                       site.buildings[part->second].footprint.end());
        }
        repair(all);
        return all;
    };
    add_results(result_rows.columns, same_row, table);
    table.columns.push_back(whole_column(site, [&](std::size_t row) { return result_rows.subjects[row]; }));
    return table;
}

/// Returns the table of open spaces. A subject past the last space stands for all the measured ground.
FileTable spaces_table(const StudyResult& result, const StudyInputs& study_inputs) {
    const ResultRows& result_rows = result.spaces;
    FileTable table{"spaces", result_rows.subjects.size(), {}};
    if (!result_rows.subjects.empty() && result_rows.subjects.front() < study_inputs.spaces.size()) {
        std::vector<std::size_t> rows(table.rows);
        std::ranges::transform(result_rows.subjects, rows.begin(),
                               [&](std::size_t space) { return study_inputs.spaces[space].row; });
        table.columns =
            kept_columns(study_inputs.space_attributes, names_in(study_inputs.space_attributes, rows), rows);
    }
    table.area = [&](std::size_t row) {
        return result_rows.subjects[row] < study_inputs.spaces.size()
                   ? study_inputs.spaces[result_rows.subjects[row]].area
                   : result.region.scope.measured_ground();
    };
    add_results(result_rows.columns, same_row, table);
    return table;
}

std::string note_on(const ShadowPlan& plan, bool is_new) {
    if (plan.altitude_deg <= 0) {
        return "The sun is down.";
    }
    if (!is_new) {
        return plan.existing_runs_off
                   ? "It is measured only around what the plan shows, and the site has more beyond that."
                   : "";
    }
    if (plan.runs_off) {
        return "It goes on beyond what was measured, so its whole area is larger.";
    }
    return plan.is_cropped ? "The sheet does not show all of it." : "";
}

std::string csv_cell(std::string text) {
    const std::string_view start = trim(text).substr(0, 1);
    if (!text.empty() && !parse_decimal(text) &&
        (text[0] == '\t' || text[0] == '\r' || start.find_first_of("=+-@") == 0)) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

}  // namespace

std::vector<FileTable> tables_of(const StudyResult& result, const LoadedScene& loaded, ResultTable chosen) {
    const Site& site = loaded.site;
    std::vector<FileTable> tables{result.is_of_points ? points_table(result, site.study_inputs)
                                                      : sensors_table(result, site, loaded.scene),
                                  buildings_table(result.buildings, site),
                                  spaces_table(result, site.study_inputs)};
    const auto first =
        tables.begin() + static_cast<int>(chosen == ResultTable::automatic ? result.main_table : chosen) - 1;
    if (first->rows == 0) {
        refuse("study.table is {0}, but this study has no {0} to list.", first->name);
    }
    std::rotate(tables.begin(), first, first + 1);
    std::ranges::for_each(tables, rename_clashes);
    std::erase_if(tables, [](const FileTable& table) { return table.rows == 0; });
    return tables;
}

FileTable table_of(const ShadowPlans& shadows) {
    const auto plan = [&](std::size_t row) -> const ShadowPlan& { return shadows.plans[row / 2]; };
    const auto shape = [=](std::size_t row) { return row % 2 == 0 ? plan(row).existing : plan(row).added; };
    const auto number = [](double value) { return fmt::format("{:.1f}", value); };
    return {"shadows",
            2 * shadows.plans.size(),
            {{"date", false, [=](std::size_t row) { return plan(row).date; }},
             {"time", false, [=](std::size_t row) { return plan(row).time; }},
             {"kind", false, [](std::size_t row) { return row % 2 == 0 ? "existing" : "new"; }},
             {"clock", false, [&](std::size_t) { return shadows.clock_name; }},
             {"sun_azimuth_deg", true, [=](std::size_t row) { return number(plan(row).azimuth_deg); }},
             {"sun_altitude_deg", true, [=](std::size_t row) { return number(plan(row).altitude_deg); }},
             {"area_m2", true,
              [=](std::size_t row) {
                  return row % 2 == 0 && plan(row).altitude_deg <= 0 ? "" : number(area(shape(row)));
              }},
             {"ground_area_m2", true,
              [=](std::size_t row) { return row % 2 == 0 ? "" : number(plan(row).added_on_ground_m2); }},
             {"measured_note", false, [=](std::size_t row) { return note_on(plan(row), row % 2 == 1); }}},
            {},
            shape};
}

void write_csv(const std::filesystem::path& path, const FileTable& table) {
    write_whole(path, [&](const std::filesystem::path& temporary) {
        std::ofstream stream(temporary, std::ios::binary);
        for (std::size_t line = 0; line <= table.rows && stream; ++line) {
            for (const Column& column : table.columns) {
                stream << csv_cell(line == 0 ? column.name : column.cell(line - 1))
                       << (&column == &table.columns.back() ? '\n' : ',');
            }
        }
        stream.close();
        if (!stream) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace sunfield
