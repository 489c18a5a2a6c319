#include "export/report/report_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

using Style = TextBlock::Style;
using Columns = std::vector<const ResultColumn*>;

bool is_numeric(const ResultColumn& column) {
    return column.type() == ColumnType::scalar || column.type() == ColumnType::vector;
}

Columns without_details(const std::vector<ResultColumn>& columns) {
    Columns kept;
    for (const ResultColumn& column : columns) {
        if (!column.is_detail) {
            kept.push_back(&column);
        }
    }
    return kept;
}

std::vector<std::size_t> first_rows(std::size_t count) {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Returns the rows to print, with the highest ranks first. Rows, but for open spaces, that lose nothing and
/// have no verdict or note are left out.
std::vector<std::size_t> rows_worth_reading(const ResultTable& table) {
    std::vector<std::size_t> rows = first_rows(table.rows.size());
    const auto is_blank = [&](ColumnRole role, std::size_t row) {
        const ResultColumn* column = table.with_role(role);
        return column == nullptr || column->at(row).empty();
    };
    const ResultColumn* affected =
        table.kind == SubjectKind::space ? nullptr : table.with_role(ColumnRole::affected_area);
    std::erase_if(rows, [&](std::size_t row) {
        return table.rows[row].is_detail ||
               (affected != nullptr && affected->numbers[row] == 0 && is_blank(ColumnRole::note, row) &&
                is_blank(ColumnRole::verdict, row));
    });
    if (const ResultColumn* rank = table.with_role(ColumnRole::rank)) {
        std::ranges::stable_sort(rows, std::greater(),
                                 [&](std::size_t row) { return std::fmax(rank->numbers[row], -1.F); });
    }
    return rows;
}

/// Adds the first rows as a table. A column that is blank in all of them is left out.
void add_rows(const std::string& heading, const std::string& remark, Columns columns,
              std::vector<std::size_t> rows, std::size_t most_rows, ReportDocument& document) {
    const std::size_t count = rows.size();
    rows.resize(std::min(count, most_rows));
    std::erase_if(columns, [&](const ResultColumn* column) {
        return std::ranges::all_of(rows, [&](std::size_t row) { return column->at(row).empty(); });
    });
    if (columns.empty()) {
        return;
    }
    TableBlock block;
    for (const ResultColumn* column : columns) {
        block.headings.push_back({column->heading(), is_numeric(*column)});
    }
    for (const std::size_t row : rows) {
        std::ranges::transform(columns, std::back_inserter(block.rows.emplace_back()),
                               [&](const ResultColumn* column) { return cell_of(*column, row); });
    }
    document.add(Style::subheading, heading);
    if (!remark.empty()) {
        document.add(Style::aside, remark);
    }
    document.blocks.emplace_back(std::move(block));
    if (count > most_rows) {
        document.add(Style::aside,
                     fmt::format("These are the first {} of {} rows. The study's data files have them all.",
                                 grouped(most_rows), grouped(count)));
    }
}

/// Adds a row of counts for each day of a table, for the neighbours and then for the proposal.
void count_verdicts(const std::string& option, const ResultTable& table, TableBlock& block) {
    const ResultColumn* verdicts = table.with_role(ColumnRole::verdict);
    if (verdicts == nullptr) {
        return;
    }
    const ResultColumn* days = table.with_role(ColumnRole::date);
    std::map<std::pair<bool, std::string>, std::vector<std::size_t>> counts;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (const float verdict = verdicts->number(row); !std::isnan(verdict)) {
            const AxisPosition& position = table.rows[row].position;
            ++counts
                  .try_emplace(
                      {!position.scenario.empty(), days != nullptr && !days->is_detail ? position.time : ""},
                      verdicts->classes.size())
                  .first->second.at(static_cast<std::size_t>(verdict));
        }
    }
    block.headings = {{""}, {"Judged", true}};
    std::ranges::transform(verdicts->classes, std::back_inserter(block.headings), [](const ResultClass& one) {
        return TableCell{one.name, true};
    });
    const std::string_view noun = table.kind == SubjectKind::place ? "places" : words_for(table.kind).table;
    for (const auto& [key, row] : counts) {
        std::vector<TableCell>& cells = block.rows.emplace_back(
            std::vector<TableCell>{{fmt::format("{}{}{} {}{}{}", option, option.empty() ? "" : ": ",
                                                key.first ? "Proposed" : "Existing", noun,
                                                key.second.empty() ? "" : ", ", key.second)},
                                   {grouped(std::reduce(row.begin(), row.end())), true}});
        std::ranges::transform(row, std::back_inserter(cells), [](std::size_t count) {
            return TableCell{grouped(count), true};
        });
    }
}

/// Draws the last column of a table over time as bars as well.
void add_bars(const ResultColumn& column, TableBlock& block) {
    block.headings.push_back({""});
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
        block.rows[row].push_back(
            {.text = "",
             .bar = std::fmax(column.numbers[row], 0.F) / std::max(std::ranges::max(column.numbers), 1e-9F)});
    }
}

}  // namespace

TableCell cell_of(const ResultColumn& column, std::size_t row) {
    TableCell cell{column.at(row), is_numeric(column)};
    if (cell.is_number && column.decimals == 0 && column.number(row) >= 1000) {
        cell.text = grouped(std::lround(column.number(row)));
    }
    if (!column.classes.empty() && !cell.text.empty()) {
        cell.swatch = column.classes.at(static_cast<std::size_t>(column.number(row))).color;
    }
    return cell;
}

void add_table(const ResultTable& table, const std::string& prefix, const PlaceNumbers& numbers,
               std::size_t most_rows, ReportDocument& document) {
    const ResultColumn names{
        .name = "label", .label = "Name", .text = [&](std::size_t row) { return table.rows[row].name; }};
    const auto properties = std::ranges::find(table.columns, "property", &ResultColumn::name);
    const ResultColumn on_plan{
        .name = "number", .label = "On plan", .text = [&](std::size_t row) {
            const auto found =
                numbers.find(properties == table.columns.end() ? table.rows[row].name : properties->at(row));
            return found == numbers.end() ? "" : std::to_string(found->second);
        }};
    Columns columns = without_details(table.columns);
    // What identifies a row leads, and a rank goes even before the name.
    const auto figures = std::ranges::stable_partition(
        columns, [](const ResultColumn* column) { return column->role == ColumnRole::identity; });
    const auto texts = std::stable_partition(columns.begin(), figures.begin(),
                                             [](const ResultColumn* column) { return is_numeric(*column); });
    if (table.has_name_column()) {
        columns.insert(texts, &names);
    }
    if (table.kind == SubjectKind::place || properties != table.columns.end()) {
        columns.insert(columns.begin(), &on_plan);
    }
    const std::size_t blocks = document.blocks.size();
    add_rows(prefix + (table.heading.empty() ? std::string(words_for(table.kind).heading) : table.heading),
             table.remark, columns, rows_worth_reading(table), most_rows, document);
    if (document.blocks.size() > blocks && table.kind == SubjectKind::site && table.rows.size() > 1 &&
        columns.back()->type() == ColumnType::scalar) {
        if (auto* block = std::get_if<TableBlock>(&document.blocks.back())) {
            add_bars(*columns.back(), *block);
        }
    }
}

void add_points(const StudyResult& result, const StudyInputs& study_inputs, const std::string& prefix,
                std::size_t most_rows, ReportDocument& document) {
    const std::vector<std::string> point_names = distinct_point_names(study_inputs);
    const ResultColumn names{.name = "label", .label = "Point", .text = [&](std::size_t sensor) {
                                 return point_names[result.sensors[sensor].index];
                             }};
    std::map<std::string, Columns> by_day;
    for (const ResultColumn* column : without_details(result.columns)) {
        // A list of intervals over many days is too long for a cell.
        if (!column->text || column->at(0).size() <= 200) {
            by_day
                .try_emplace(column->qualifier == column->position.time ? column->qualifier : "",
                             Columns{&names})
                .first->second.push_back(column);
        }
    }
    for (const auto& [day, columns] : by_day) {
        std::vector<std::size_t> rows = first_rows(result.sensors.size());
        if (const auto verdicts = std::ranges::find(columns, ColumnRole::verdict, &ResultColumn::role);
            verdicts != columns.end()) {
            std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) {
                return std::fmax((*verdicts)->numbers[row], -1.F);
            });
        }
        add_rows(
            prefix + std::string(words_for(SubjectKind::sensor).heading) + (day.empty() ? "" : ", " + day),
            "", columns, rows, most_rows, document);
    }
}

TableBlock verdict_counts(std::span<const StudyRun> runs) {
    TableBlock block;
    for (const StudyRun& run : runs) {
        std::size_t finer_rows = 0;
        for (const SubjectKind kind :
             {SubjectKind::window, SubjectKind::room, SubjectKind::dwelling, SubjectKind::place}) {
            // A level whose every member is one of the level below would repeat its counts.
            const ResultTable& table = run.result->table(kind);
            if (std::exchange(finer_rows, table.rows.size()) != table.rows.size() ||
                kind == SubjectKind::place) {
                count_verdicts(run.option, table, block);
            }
        }
    }
    return block;
}

}  // namespace sunfield
