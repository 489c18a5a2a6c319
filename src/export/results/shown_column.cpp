#include "export/results/shown_column.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

struct Choice {
    std::string table;
    ShownColumn shown;
};

bool has_colours(const ResultColumn& column) {
    return column.type() != ColumnType::text && column.classes.size() <= ResultOverlay::ramp_stops;
}

/// Tells whether the table's rows can be seen: as sensors, as buildings, or as open spaces.
bool can_be_drawn(const ResultTable& table) {
    return !table.rows.empty() && (!table.sensors.empty() || table.kind == SubjectKind::building ||
                                   table.kind == SubjectKind::place);
}

/// Lists what can be shown, in the order in which a name without a table is looked for.
std::vector<Choice> choices_of(const StudyResult& result) {
    std::vector<Choice> choices;
    const auto add = [&](const std::vector<ResultColumn>& columns, const ResultTable* table) {
        for (const ResultColumn& column : columns) {
            if (has_colours(column)) {
                choices.push_back(
                    {std::string(words_for(table != nullptr ? table->kind : SubjectKind::sensor).table),
                     {&column, table}});
            }
        }
    };
    // A rule judges places, so their verdicts come before those of single sensors.
    const ResultTable& places = result.table(SubjectKind::place);
    if (!places.rows.empty() && (!result.is_of_points || !result.table(SubjectKind::window).rows.empty())) {
        choices.push_back({"verdicts", {places.with_role(ColumnRole::verdict), &places}});
    }
    add(result.columns, nullptr);
    for (const ResultTable& table : result.tables) {
        if (can_be_drawn(table)) {
            add(table.columns, &table);
        }
    }
    return choices;
}

std::optional<ShownColumn> find_column(const StudyResult& result, const std::string& name) {
    const std::string wanted = name.empty() ? result.shown : lower(trim(name));
    const std::vector<Choice> choices = choices_of(result);
    for (const ResultColumn& column : result.columns) {
        if (column.hour_start_s && column.quantity == wanted && column.position.time == result.main_hour) {
            return ShownColumn{&column};
        }
    }
    for (const auto member : {&ResultColumn::name, &ResultColumn::quantity}) {
        for (const auto& [table, shown] : choices) {
            const std::string& own = shown.column->*member;
            if (wanted.empty()
                    ? shown.table == nullptr
                    : !own.empty() && (wanted == own || wanted == fmt::format("{}.{}", table, own))) {
                return shown;
            }
        }
    }
    for (const ResultColumn& column : result.columns) {
        if (column.type() != ColumnType::vector || !wanted.starts_with(column.name)) {
            continue;
        }
        for (ResultColumn& component : column.components()) {
            if (component.name == wanted) {
                const auto owned = std::make_shared<ResultColumn>(std::move(component));
                return ShownColumn{owned.get(), nullptr, owned};
            }
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuse_among(const std::vector<const StudyResult*>& results, const std::string& name) {
    std::vector<std::string> names;
    for (const StudyResult* result : results) {
        for (const auto& [table, shown] : choices_of(*result)) {
            const ResultColumn& column = *shown.column;
            const bool is_main_hour = column.hour_start_s && column.position.time == result->main_hour;
            const std::string full =
                is_main_hour ? fmt::format("{} (or one hour, as {})", column.quantity, column.name)
                             : (shown.table == nullptr ? "" : table + ".") + column.name;
            if ((is_main_hour || !column.hour_start_s) && std::ranges::count(names, full) == 0) {
                names.push_back(full);
            }
        }
    }
    if (name.empty()) {
        refuse("this study has no figures at its sensors for a picture to show. Write a .csv or a .gpkg.");
    }
    refuse("study.show is {}, but must be one of {}.", in_quotes(name), join(names));
}

}  // namespace

ShownColumn shown_column(const StudyResult& result, const std::string& name) {
    if (const std::optional<ShownColumn> found = find_column(result, name)) {
        return *found;
    }
    refuse_among({&result}, name);
}

bool can_show(const StudyResult& result, const std::string& name) {
    return find_column(result, name).has_value();
}

bool may_show(const StudyResult& rehearsed, const std::string& name) {
    const std::string wanted = lower(trim(name));
    return can_show(rehearsed, name) || std::ranges::any_of(rehearsed.tables, [&](const ResultTable& table) {
               const auto is_wanted = [&](std::string_view own) {
                   return wanted == own || wanted == fmt::format("{}.{}", words_for(table.kind).table, own);
               };
               return (table.kind == SubjectKind::space && !rehearsed.report.pass_mark.empty() &&
                       is_wanted("verdict")) ||
                      (table.rows.empty() &&
                       std::ranges::any_of(table.columns, [&](const ResultColumn& column) {
                           return has_colours(column) && is_wanted(column.name);
                       }));
           });
}

void refuse_to_show(const StudyRuns& runs, const std::string& name) {
    std::vector<const StudyResult*> results(runs.size());
    std::ranges::transform(runs, results.begin(), [](const StudyRun& run) { return run.result.get(); });
    refuse_among(results, name);
}

}  // namespace sunfield
