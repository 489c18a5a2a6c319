#include "export/results/table_legend.h"

#include <fmt/format.h>

#include <algorithm>

#include "export/results/result_style.h"

namespace sunfield {
namespace {

/// Returns how well a column would colour a map, from 0 for not at all. `shown` is the column of the sensors
/// that pictures show, and `asked` the one that the user named.
int fitness(const FileTable::Column& column, bool is_of_sensors, const ResultColumn* shown,
            std::string_view asked) {
    const ResultColumn* about = column.about.get();
    if (about == nullptr || !column.number || about->role == ColumnRole::identity) {
        return 0;
    }
    const bool is_shown =
        shown != nullptr && (column.name.ends_with(shown->name) || column.name == shown->quantity);
    const auto reasons =
        std::to_array({column.name == asked, is_of_sensors && is_shown, about->role == ColumnRole::verdict,
                       is_shown, about->role == ColumnRole::rank, !about->classes.empty()});
    return static_cast<int>(reasons.end() - std::ranges::find(reasons, true));
}

std::string spelled(Srgb color) {
    return fmt::format("#{:06x}", color.hex);
}

}  // namespace

DataLegend legend_of(const FileTable& table, const StudyResult& result, const Settings& settings) {
    const auto shown = std::ranges::find(result.columns, result.shown, &ResultColumn::name);
    std::string_view asked = settings.study.show;
    asked.remove_prefix(asked.starts_with(table.name() + ".") ? table.name().size() + 1 : 0);
    const auto fitness_of = [&](const FileTable::Column& column) {
        return fitness(column, table.kind == SubjectKind::sensor,
                       shown == result.columns.end() ? nullptr : &*shown, asked);
    };
    const auto best = std::ranges::max_element(table.columns, {}, fitness_of);
    if (best == table.columns.end() || fitness_of(*best) == 0) {
        return {};
    }
    ResultColumn column = *best->about;
    column.vectors.clear();
    column.numbers.resize(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
        column.numbers[row] = static_cast<float>(best->number(row));
    }
    DataLegend legend{best->name, column.heading()};
    for (std::size_t i = 0; i < column.classes.size(); ++i) {
        if (std::ranges::count(column.numbers, static_cast<float>(i)) > 0) {
            legend.entries.push_back({static_cast<double>(i), spelled(column.classes[i].color)});
        }
    }
    if (column.classes.empty()) {
        const Ramp ramp = ramp_of(column, {}, settings.style);
        for (std::size_t i = 0; i < ramp.entries.size(); ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(ramp.entries.size() - 1);
            legend.entries.push_back(
                {std::lerp(ramp.range.from, ramp.range.to, share), spelled(ramp.entries[i].color)});
        }
    }
    return legend;
}

}  // namespace sunfield
