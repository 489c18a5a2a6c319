#include "export/page/bundle_columns.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "export/results/result_style.h"

namespace sunfield {

namespace {

/// The most values that a viewer holds, over all columns and runs. Each takes four bytes of a browser's
/// memory.
constexpr std::size_t most_values = 60'000'000;

struct Candidate {
    std::size_t run = 0;
    std::string name;
    ShownColumn shown;
};

/// Lists what a viewer offers for one run, starting with the column that it shows first.
std::vector<Candidate> candidates_of(const StudyRuns& runs, std::size_t run, const std::string& chosen) {
    const StudyResult& result = *runs[run].result;
    std::vector<std::string> names{can_show(result, chosen) ? chosen : "", "verdict", "windows.verdict"};
    std::ranges::transform(result.columns, std::back_inserter(names), &ResultColumn::name);
    std::vector<Candidate> found;
    for (const std::string& name : names) {
        if (!can_show(result, name) && !found.empty()) {
            continue;
        }
        const ShownColumn shown = shown_column(result, name);
        if (std::ranges::count(found, shown.column, [](const Candidate& one) { return one.shown.column; }) ==
            0) {
            found.push_back(
                {run, name.empty() ? result.shown.empty() ? shown.column->name : result.shown : name, shown});
        }
    }
    return found;
}

/// Returns a key that is the same for the columns that share a scale. A total is not on the scale of its
/// months.
std::string scale_key(const Candidate& one, const StudyRuns& runs) {
    const ResultColumn& column = *one.shown.column;
    const bool has_twins = !column.quantity.empty() && one.shown.table == nullptr;
    return fmt::format("{}\n{}\n{}", runs[one.run].rule, has_twins ? column.quantity : one.name,
                       column.position.time.empty());
}

BundledColumn bundled_column(const Candidate& one, ColumnColours colours, const StudyResult& result,
                             const BundledSite& site) {
    const ResultColumn& column = *one.shown.column;
    BundledColumn made{one.name,
                       column.quantity + " " + column.position.time,
                       column.position.scenario,
                       column.classes.empty() ? column.decimals : 0,
                       one.shown.table == nullptr,
                       std::move(colours.overlay),
                       std::move(colours.legend),
                       std::vector<float>(result.sensors.size()),
                       {}};
    if (one.shown.table != nullptr && one.shown.table->kind != SubjectKind::place) {
        made.legend.title = made.colours.title +=
            fmt::format(", by {}", words_for(one.shown.table->kind).noun);
    }
    made.streaks = column.streaks;
    if (column.hour_start_s) {
        made.series = fmt::format("{} ({}), by the hour", column.label, column.unit.text);
        made.hour_start_s = *column.hour_start_s;
    }
    const ResultColumn spread = at_sensors(one.shown, result);
    const double steps = std::pow(10, made.decimals);
    for (std::size_t i = 0; i < made.values.size(); ++i) {
        // A tie goes to the even digit, as it does when a table is written.
        made.values[i] = static_cast<float>(std::nearbyint(spread.number(i) * steps) / steps);
    }
    for (const auto& [building, color] : colours.painted) {
        made.painted.emplace_back(site.key_of(building), color);
    }
    return made;
}

/// Returns the candidates of all runs that fit into a viewer. Each run keeps its first, and they stay in the
/// tables' order.
std::vector<Candidate> offered_columns(const StudyRuns& runs, const std::string& chosen, Observer& observer,
                                       std::span<BundledRun> bundled) {
    std::vector<Candidate> offered;
    std::size_t left_out = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        std::vector<Candidate> own = candidates_of(runs, run, chosen);
        const std::size_t room = std::clamp<std::size_t>(
            most_values / runs.size() / (runs[run].result->sensors.size() + 1), 1, own.size());
        left_out += own.size() - room;
        own.resize(room);
        bundled[run].first_column = own.front().name;
        const std::vector<ResultColumn>& columns = runs[run].result->columns;
        std::ranges::stable_sort(own, {}, [&](const Candidate& one) {
            return one.shown.table != nullptr
                       ? -1
                       : std::ranges::find(columns, one.shown.column->name, &ResultColumn::name) -
                             columns.begin();
        });
        offered.insert(offered.end(), own.begin(), own.end());
    }
    if (left_out > 0) {
        observer.warning(fmt::format(
            "the viewer has no room for {} of the results. Use a wider --grid, or choose one with --show.",
            counted(left_out, "column")));
    }
    return offered;
}

}  // namespace

void bundle_columns(const StudyRuns& runs, std::span<const BundledSite* const> sites,
                    const Settings& settings, Observer& observer, std::span<BundledRun> bundled) {
    const std::vector<Candidate> offered = offered_columns(runs, settings.study.show, observer, bundled);
    const auto coloured = [&](const Candidate& one, const StyleSettings& style) {
        return colours_of(one.shown, *runs[one.run].result, runs[one.run].loaded->site, style);
    };
    std::map<std::string, Box<glm::dvec1>> ranges;
    std::vector<ColumnColours> colours;
    for (const Candidate& one : offered) {
        glm::dvec2 range = colours.emplace_back(coloured(one, settings.style)).overlay.range;
        if (const std::vector<const ResultColumn*> series =
                series_of(*one.shown.column, *runs[one.run].result);
            !series.empty()) {
            if (series.front() != one.shown.column && ranges.contains(scale_key(one, runs))) {
                continue;
            }
            const Interval whole = range_of(series, settings.style);
            range = {whole.from, whole.to};
        }
        ranges[scale_key(one, runs)].add({glm::dvec1(range.x), glm::dvec1(range.y)});
    }
    for (std::size_t i = 0; i < offered.size(); ++i) {
        const Candidate& one = offered[i];
        const Box<glm::dvec1>& range = ranges.at(scale_key(one, runs));
        if (colours[i].overlay.range != glm::dvec2(range.min.x, range.max.x)) {
            StyleSettings style = settings.style;
            style.range = {range.min.x, range.max.x};
            colours[i] = coloured(one, style);
        }
        bundled[one.run].columns.push_back(
            bundled_column(one, std::move(colours[i]), *runs[one.run].result, *sites[one.run]));
    }
}

}  // namespace sunfield
