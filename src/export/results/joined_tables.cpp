#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "export/results/result_tables.h"

namespace sunfield {
namespace {

using Column = FileTable::Column;

/// Tables of one kind that follow each other.
struct Parts {
    std::vector<FileTable> tables;
    std::vector<const StudyRun*> runs;
    std::vector<std::size_t> starts{0};  ///< The first row of each, and then the number of rows.

    /// Returns the index of the table that holds a row, and the row's index there.
    [[nodiscard]] std::pair<std::size_t, std::size_t> locate(std::size_t row) const {
        const std::size_t part = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
        return {part, row - starts[part]};
    }
};

/// Appends "_input" to the name of a user's column that clashes with a result's.
void rename_clashes(FileTable& table) {
    std::map<std::string, int> taken;
    for (auto& column : std::views::reverse(table.columns)) {
        while (taken[lower(column.name)]++ > 0) {
            column.name += "_input";
        }
    }
}

Column run_column(const std::shared_ptr<const Parts>& parts, const char* name, const char* label,
                  std::string StudyRun::*member) {
    const auto text = [=](std::size_t row) { return parts->runs[parts->locate(row).first]->*member; };
    return {name, false, text,
            std::make_shared<ResultColumn>(
                ResultColumn{.name = name, .label = label, .role = ColumnRole::identity, .text = text})};
}

/// Returns the column that is `model` in every part, and blank in those that lack it.
Column joined_column(const std::shared_ptr<const Parts>& parts, const Column& model) {
    std::vector<const Column*> own;
    Column joined = model;
    for (const FileTable& table : parts->tables) {
        const auto found = std::ranges::find_if(table.columns, [&](const Column& one) {
            return one.name == model.name && !one.about == !model.about;
        });
        own.push_back(found == table.columns.end() ? nullptr : &*found);
        joined.is_number = joined.is_number && (own.back() == nullptr || own.back()->is_number);
        if (own.back() != nullptr && own.back()->decimals != joined.decimals) {
            joined.decimals.reset();
        }
    }
    joined.cell = [=](std::size_t row) {
        const auto [part, inner] = parts->locate(row);
        return own[part] == nullptr ? "" : own[part]->cell(inner);
    };
    if (model.number) {
        joined.number = [=](std::size_t row) {
            const auto [part, inner] = parts->locate(row);
            return own[part] == nullptr ? no_value : own[part]->number(inner);
        };
    }
    return joined;
}

/// Returns a function that asks the part that holds a row, or null if the parts have no such function.
template <class Value>
std::function<Value(std::size_t)> joined_function(const std::shared_ptr<const Parts>& parts,
                                                  std::function<Value(std::size_t)> FileTable::*member) {
    if (!std::ranges::all_of(parts->tables,
                             [&](const FileTable& table) { return static_cast<bool>(table.*member); })) {
        return nullptr;
    }
    return [=](std::size_t row) {
        const auto [part, inner] = parts->locate(row);
        return (parts->tables[part].*member)(inner);
    };
}

FileTable joined(const std::shared_ptr<const Parts>& parts) {
    const StudyRun& first = *parts->runs.front();
    if (first.label().empty()) {
        return parts->tables.front();
    }
    FileTable table;
    table.kind = parts->tables.front().kind;
    table.rows = parts->starts.back();
    table.point = joined_function(parts, &FileTable::point);
    table.area = joined_function(parts, &FileTable::area);
    table.subject = joined_function(parts, &FileTable::subject);
    // The user's columns come first, so that they are the ones to be renamed if two names clash.
    for (const bool is_users : {true, false}) {
        const std::ptrdiff_t start = std::ssize(table.columns);
        if (!is_users && !first.option.empty()) {
            table.columns.push_back(run_column(parts, "option", "Option", &StudyRun::option));
        }
        if (!is_users && !first.rule.empty()) {
            table.columns.push_back(run_column(parts, "rule", "Rule", &StudyRun::rule));
        }
        for (const FileTable& part : parts->tables) {
            for (const Column& column : part.columns) {
                if (!column.about == is_users && std::ranges::count(table.columns | std::views::drop(start),
                                                                    column.name, &Column::name) == 0) {
                    table.columns.push_back(joined_column(parts, column));
                }
            }
        }
    }
    return table;
}

SubjectKind usual_kind(const StudyRuns& runs) {
    const bool is_judged = std::ranges::any_of(
        runs, [](const StudyRun& run) { return !run.result->table(SubjectKind::place).rows.empty(); });
    return !runs.back().rule.empty() && is_judged ? SubjectKind::place : runs.back().result->main_table;
}

}  // namespace

std::vector<FileTable> tables_of(const StudyRuns& runs, TableChoice chosen) {
    std::map<SubjectKind, Parts> by_kind;
    for (const StudyRun& run : runs) {
        for (FileTable& table : tables_of(*run.result, *run.loaded)) {
            Parts& parts = by_kind[table.kind];
            parts.starts.push_back(parts.starts.back() + table.rows);
            parts.runs.push_back(&run);
            parts.tables.push_back(std::move(table));
        }
    }
    std::vector<FileTable> tables;
    tables.reserve(by_kind.size());
    for (auto& [kind, parts] : by_kind) {
        tables.push_back(joined(std::make_shared<Parts>(std::move(parts))));
    }
    // Sheets have only one table, and a site file may choose a table for other studies.
    arrange_tables(tables, runs.back().result->sheets ? TableChoice::automatic : chosen, usual_kind(runs));
    return tables;
}

void arrange_tables(std::vector<FileTable>& tables, TableChoice chosen, SubjectKind usual) {
    using enum SubjectKind;
    std::ranges::for_each(tables, rename_clashes);
    const SubjectKind kind = std::array{usual, sensor, building,  space,   window, room,    dwelling,
                                        roof,  place,  direction, reading, hour,   material}
                                 .at(static_cast<std::size_t>(chosen));
    const auto first = std::ranges::find(tables, kind, &FileTable::kind);
    if (first == tables.end()) {
        std::vector<std::string> names(tables.size());
        std::ranges::transform(tables, names.begin(), &FileTable::name);
        std::erase(names, words_for(site).table);
        refuse("study.table is {0}, but this study has no {0} to list. Its tables are: {1}.",
               words_for(kind).table, join(names));
    }
    std::rotate(tables.begin(), first, first + 1);
}

FileTable table_of_maps(const StudyRuns& runs) {
    constexpr double dot_m = 0.3;
    const auto layers = std::make_shared<std::vector<std::pair<std::string, Footprint>>>();
    for (const StudyRun& run : runs) {
        for (const ResultMap& map : run.result->maps) {
            for (const MapLayer& layer : map.layers) {
                std::vector<std::string> words{run.option, run.rule,
                                               map.title.substr(0, map.title.find(" (")), map.scenario,
                                               layer.name};
                std::erase(words, "");
                Footprint& shapes = layers->emplace_back(join(words, " "), layer.areas).second;
                std::ranges::transform(layer.dots, std::back_inserter(shapes), [](glm::dvec2 dot) {
                    return Polygon{ring_around(Box2{dot, dot}.grown(dot_m))};
                });
            }
        }
    }
    if (layers->empty()) {
        refuse(
            "a DXF file holds a study's drawings, and this one has none. Measure the ground or the roofs, or "
            "write a .gpkg.");
    }
    return {SubjectKind::site,
            layers->size(),
            {},
            {},
            [=](std::size_t row) { return layers->at(row).second; },
            [=](std::size_t row) {
                return ResultRow{row, layers->at(row).first};
            }};
}

}  // namespace sunfield
