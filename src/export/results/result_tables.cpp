#include "export/results/result_tables.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <unordered_map>

#include "core/cells.h"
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

using RowMap = std::function<std::optional<std::size_t>(std::size_t)>;

Column file_column(const std::shared_ptr<const ResultColumn>& column, const RowMap& row_of) {
    const ColumnType type = column->type();
    Column made{column->name, type == ColumnType::scalar || type == ColumnType::vector,
                [=](std::size_t row) {
                    const std::optional<std::size_t> own = row_of(row);
                    return own ? column->at(*own) : "";
                },
                column};
    if (type != ColumnType::text) {
        made.number = [=](std::size_t row) {
            const std::optional<std::size_t> own = row_of(row);
            return own ? column->number(*own) : no_value;
        };
    }
    made.decimals = made.is_number ? std::optional(column->decimals) : std::nullopt;
    return made;
}

/// Appends result columns to the table. `row_of` maps a row of the table to the columns' row, if there is
/// one. A vector takes four columns: its length and its components.
void add_results(const std::vector<ResultColumn>& columns, const RowMap& row_of, FileTable& table) {
    for (const ResultColumn& column : columns) {
        // This pointer owns nothing, since the result outlives the table.
        table.columns.push_back(file_column({std::shared_ptr<void>(), &column}, row_of));
        if (column.type() == ColumnType::vector) {
            for (ResultColumn& component : column.components()) {
                table.columns.push_back(
                    file_column(std::make_shared<ResultColumn>(std::move(component)), row_of));
            }
        }
    }
}

/// Returns a column that says which or where each row's subject is. `value` gives NaN for a row with none.
Column identity_column(ResultColumn about, const std::function<double(std::size_t)>& value) {
    about.role = ColumnRole::identity;
    const auto cell = [value, decimals = about.decimals](std::size_t row) {
        return number_cell(value(row), decimals);
    };
    return {about.name, true, cell, std::make_shared<ResultColumn>(about), value, {}, about.decimals};
}

Column text_of_rows(const char* name, const char* label, ColumnRole role,
                    const std::function<std::string(std::size_t)>& text) {
    return {name, false, text,
            std::make_shared<ResultColumn>(
                ResultColumn{.name = name, .label = label, .role = role, .text = text})};
}

std::optional<std::size_t> same_row(std::size_t row) {
    return row;
}

Column building_column(const Site& site, const RowMap& building_of) {
    return identity_column({"building_index", "Building", {}, 0}, [&site, building_of](std::size_t row) {
        const std::optional<std::size_t> building = building_of(row);
        return building ? static_cast<double>(site.shown_index(*building)) : no_value;
    });
}

/// The parts of one building have the same number in this column, in every table.
Column group_column(const Site& site, const RowMap& building_of) {
    return identity_column({"whole_index", "Whole building", {}, 0}, [&site, building_of](std::size_t row) {
        const std::optional<std::size_t> building = building_of(row);
        return building ? static_cast<double>(site.shown_index(site.buildings[*building].group_id))
                        : no_value;
    });
}

FileTable points_table(const StudyResult& result, const StudyInputs& study_inputs) {
    std::vector<std::size_t> rows(study_inputs.points.size());
    std::ranges::transform(study_inputs.points, rows.begin(), &SensorPoint::row);
    FileTable table{SubjectKind::sensor, rows.size(),
                    kept_columns(study_inputs.point_attributes, study_inputs.point_columns, rows),
                    [&](std::size_t row) { return study_inputs.points[row].place; }};
    table.subject = [&](std::size_t row) { return ResultRow{row, point_name(study_inputs, row)}; };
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
        table.columns.push_back(text_of_rows("measured_note", "Note", ColumnRole::note,
                                             [&](std::size_t row) { return result.point_notes[row]; }));
    }
    return table;
}

/// Returns the table of automatic sensors. Its first columns are those that --points reads.
FileTable sensors_table(const StudyResult& result, const Site& site, const Scene& scene) {
    const Sensors& sensors = result.sensors;
    FileTable table{SubjectKind::sensor, sensors.size(), {}, [&](std::size_t row) {
                        return glm::dvec2(sensors[row].place);
                    }};
    const auto add = [&](const ResultColumn& about, const std::function<double(const Sensor&)>& value) {
        table.columns.push_back(
            identity_column(about, [&sensors, value](std::size_t row) { return value(sensors[row]); }));
    };
    const auto projection = std::make_shared<Projection>(site.origin);
    add({"lon", "Longitude", units::degrees, 8},
        [=](const Sensor& one) { return projection->to_degrees(one.place).x; });
    add({"lat", "Latitude", units::degrees, 8},
        [=](const Sensor& one) { return projection->to_degrees(one.place).y; });
    add({"z", "Height above the ground", units::metres, 2},
        [&](const Sensor& one) { return std::max(one.place.z - site.terrain.z(one.place), 0.0); });
    const auto frames = std::make_shared<LocalFrames>(scene);
    for (const auto& [direction, axis] : {std::pair<std::string, int>("east", 0), {"north", 1}, {"up", 2}}) {
        add({"normal_" + direction, "Normal, " + direction, {}, 3}, [frames, axis = axis](const Sensor& one) {
            return frames->at(one.place).to_local(one.normal)[axis];
        });
    }
    add({"area_m2", "Area", units::square_metres, 3}, &Sensor::area_m2);
    table.columns.push_back(text_of_rows("surface", "Surface", ColumnRole::identity,
                                         [&](std::size_t row) { return name_of(sensors[row].surface); }));
    const auto building_of = [&](std::size_t row) {
        return sensors[row].building == no_building ? std::nullopt
                                                    : std::optional<std::size_t>(sensors[row].building);
    };
    table.columns.push_back(building_column(site, building_of));
    add_results(result.columns, same_row, table);
    table.columns.push_back(group_column(site, building_of));
    return table;
}

/// Returns the attributes that the user gave each row's building or open space.
std::vector<Column> attribute_columns(const ResultTable& results, const Site& site) {
    const std::vector<OpenSpace>& spaces = site.study_inputs.spaces;
    // The parts of a building, and places of several kinds, would repeat or mix the attributes.
    if (results.kind != SubjectKind::building && results.kind != SubjectKind::space &&
        results.kind != SubjectKind::roof) {
        return {};
    }
    std::vector<std::size_t> rows;
    for (const ResultRow& row : results.rows) {
        if (row.building) {
            rows.push_back(site.buildings.at(*row.building).row);
        } else if (results.kind == SubjectKind::space && row.subject < spaces.size()) {
            rows.push_back(spaces[row.subject].row);
        } else {
            return {};
        }
    }
    const AttributeTable& attributes =
        results.kind == SubjectKind::space ? site.study_inputs.space_attributes : site.attributes;
    return kept_columns(attributes, names_in(attributes, rows), rows);
}

/// Returns a function that gives the footprint of each row's building, with all its parts if the rows are by
/// group.
std::function<Footprint(std::size_t)> building_outlines(const ResultTable& results, const Site& site) {
    const auto key_of = [&](std::size_t i) { return results.is_by_group ? site.buildings[i].group_id : i; };
    const auto parts = std::make_shared<std::multimap<std::size_t, std::size_t>>();
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        parts->emplace_hint(parts->end(), key_of(i), i);
    }
    return [&, parts, key_of](std::size_t row) {
        Footprint all;
        for (auto [part, end] = parts->equal_range(key_of(results.rows[row].subject)); part != end; ++part) {
            const Footprint& footprint = site.buildings[part->second].footprint;
            all.insert(all.end(), footprint.begin(), footprint.end());
        }
        repair(all);
        return all;
    };
}

FileTable subjects_table(const ResultTable& results, const Site& site) {
    FileTable table{results.kind, results.rows.size(), attribute_columns(results, site)};
    if (!results.user_points.empty()) {
        std::vector<std::size_t> rows(table.rows);
        std::ranges::transform(results.user_points, rows.begin(),
                               [&](std::size_t point) { return site.study_inputs.points.at(point).row; });
        table.columns =
            kept_columns(site.study_inputs.point_attributes, site.study_inputs.point_columns, rows);
    }
    table.subject = [&](std::size_t row) { return results.rows[row]; };
    if (!results.points.empty()) {
        table.point = [&](std::size_t row) { return results.points[row]; };
    } else if (!results.outlines.empty()) {
        table.area = [&](std::size_t row) { return results.outlines[row]; };
    } else if (results.kind == SubjectKind::building) {
        table.area = building_outlines(results, site);
    } else if (results.kind == SubjectKind::space) {
        table.area = [&](std::size_t row) {
            return site.study_inputs.spaces.at(results.rows[row].subject).area;
        };
    }
    const auto building_of = [&](std::size_t row) { return results.rows[row].building; };
    const bool has_buildings =
        std::ranges::any_of(results.rows, [](const ResultRow& row) { return row.building.has_value(); });
    if (has_buildings) {
        table.columns.push_back(building_column(site, building_of));
    }
    if (results.has_name_column()) {
        table.columns.push_back(text_of_rows("label", "Name", ColumnRole::identity,
                                             [&](std::size_t row) { return results.rows[row].name; }));
    }
    add_results(results.columns, same_row, table);
    if (has_buildings) {
        table.columns.push_back(group_column(site, building_of));
    }
    return table;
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

std::vector<FileTable> tables_of(const StudyResult& result, const LoadedScene& loaded) {
    const Site& site = loaded.site;
    std::vector<FileTable> tables{result.is_of_points ? points_table(result, site.study_inputs)
                                                      : sensors_table(result, site, loaded.scene)};
    for (const ResultTable& results : result.tables) {
        tables.push_back(subjects_table(results, site));
    }
    std::erase_if(tables, [](const FileTable& table) { return table.rows == 0; });
    std::ranges::sort(tables, {}, &FileTable::kind);
    return tables;
}

FileTable table_of_footprints(const Site& site, const std::vector<bool>& attributes) {
    const auto drawn = std::make_shared<std::vector<const Building*>>();
    std::vector<std::size_t> rows;
    for (const Building& building : site.buildings) {
        if (!building.footprint.empty() && building.phase != Phase::replaced) {
            drawn->push_back(&building);
            rows.push_back(building.row);
        }
    }
    std::vector<std::string> names = names_in(site.attributes, rows);
    const std::vector<std::string>& all = site.attributes.names();
    std::erase_if(names, [&](const std::string& name) {
        return !attributes[std::ranges::find(all, name) - all.begin()];
    });
    FileTable table{SubjectKind::building, rows.size(), kept_columns(site.attributes, names, rows)};
    table.area = [drawn](std::size_t row) { return (*drawn)[row]->footprint; };
    const auto add = [&](const char* name, bool is_number, const auto& cell) {
        table.columns.push_back(
            {name, is_number, [drawn, cell](std::size_t row) { return cell(*(*drawn)[row]); }});
    };
    const std::size_t own_columns = table.columns.size();
    add("height_m", true, [](const Building& one) { return fmt::format("{:.2f}", one.contact(0).top_m); });
    add("min_height_m", true, [](const Building& one) { return fmt::format("{:.2f}", one.base_m); });
    add("height_source", false, [](const Building& one) { return std::string(height_source(one)); });
    // A GeoPackage cannot hold two names that differ only in their case.
    std::set<std::string> taken{"height_m", "min_height_m", "height_source"};
    for (Column& column : std::span(table.columns).first(own_columns)) {
        while (!taken.insert(lower(column.name)).second) {
            column.name = "input_" + column.name;
        }
    }
    return table;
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
