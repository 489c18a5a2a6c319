#include "study/result.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/fail.h"

namespace sunfield {
namespace {

std::vector<std::string> steps_of(const StudyResult& result, std::string AxisPosition::*axis) {
    std::vector<std::string> steps;
    std::set<std::string_view> seen{""};
    const auto add = [&](const auto& items) {
        for (const auto& item : items) {
            if (seen.insert(item.position.*axis).second) {
                steps.push_back(item.position.*axis);
            }
        }
    };
    add(result.columns);
    for (const ResultTable& table : result.tables) {
        add(table.columns);
        add(table.rows);
    }
    return steps;
}

/// `names` starts as those of the columns that the writers add to this table.
void check_columns(const std::vector<ResultColumn>& columns, std::size_t rows, std::set<std::string> names) {
    static constexpr std::array suffixes{"", "_east", "_north", "_up"};
    for (const ResultColumn& column : columns) {
        if (const std::size_t values = std::max(column.numbers.size(), column.vectors.size());
            !column.text && values != rows) {
            fail("the study's column {} has {} values for {} rows.", column.name, values, rows);
        }
        const bool is_vector = column.type() == ColumnType::vector;
        for (const char* suffix : std::span(suffixes).first(is_vector ? suffixes.size() : 1)) {
            if (!names.insert(column.name + suffix).second) {
                fail("the study's table would have two columns named {}{}.", column.name, suffix);
            }
        }
    }
}

}  // namespace

const ResultTable& StudyResult::table(SubjectKind kind) const {
    static const ResultTable none;
    const auto found = std::ranges::find(tables, kind, &ResultTable::kind);
    return found == tables.end() ? none : *found;
}

std::vector<std::string> StudyResult::times() const {
    std::vector<std::string> steps = steps_of(*this, &AxisPosition::time);
    std::ranges::sort(steps);
    return steps;
}

std::vector<std::string> StudyResult::scenarios() const {
    return steps_of(*this, &AxisPosition::scenario);
}

void check_result(const StudyResult& result) {
    check_columns(result.columns, result.sensors.size(),
                  {"lon", "lat", "z", "normal_east", "normal_north", "normal_up", "area_m2", "surface",
                   "building_index", "whole_index", "option", "rule"});
    for (const ResultTable& table : result.tables) {
        check_columns(table.columns, table.rows.size(),
                      {"label", "building_index", "whole_index", "option", "rule"});
        if (const std::size_t shapes = table.outlines.size() + table.points.size();
            shapes != 0 && shapes != table.rows.size()) {
            fail("the study's table of {} has {} shapes for {} rows.", words_for(table.kind).table, shapes,
                 table.rows.size());
        }
    }
}

std::vector<std::string> headlines_of(const StudyRuns& runs) {
    std::vector<std::string> all;
    for (const StudyRun& run : runs) {
        for (const std::string& headline : run.result->report.headlines) {
            all.push_back(run.label().empty() ? headline : run.label() + ": " + headline);
        }
    }
    return all;
}

}  // namespace sunfield
