#include "study/impact/window_tables.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/cells.h"
#include "core/text.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

using Level = std::vector<Judgement> WindowVerdicts::*;

/// One row of a table: a window, a room or a dwelling on one day.
struct Entry {
    std::size_t index;
    std::size_t day;
    const Judgement* judgement;
};

/// Counts the verdicts of the proposal's own, or of the neighbours'.
std::map<Verdict, std::size_t> counts_of(const std::vector<Judgement>& judgements, bool is_new) {
    std::map<Verdict, std::size_t> counts;
    for (const Judgement& one : judgements) {
        if (one.verdict != Verdict::none && one.reading.is_new == is_new) {
            ++counts[one.verdict];
        }
    }
    return counts;
}

class Scheduler {
public:
    Scheduler(const ImpactFindings& findings, const Sensors& sensors)
        : findings_(findings),
          windows_(findings.windows),
          sensors_(sensors),
          naming_(naming_of(findings.rule.measure)) {
        naming_.decimals = 2;
    }

    [[nodiscard]] ResultTable table_of(SubjectKind kind, Level level) const {
        const std::vector<Entry> entries = entries_of(level);
        ResultTable table{kind};
        for (const Entry& entry : entries) {
            const BuildingWindow& window = window_of(entry);
            const AxisPosition position{findings_.comparisons->at(entry.day).date,
                                        entry.judgement->reading.is_new ? key_of(Scenario::after) : ""};
            table.rows.push_back(
                {entry.index, name_of(kind, window), window.building, position, !is_reported(kind, entry)});
            table.points.emplace_back(sensors_[window.sensor].place);
            if (kind == SubjectKind::window && !windows_.are_assumed) {
                table.user_points.push_back(sensors_[window.sensor].index);
            }
            table.sensors.push_back({static_cast<std::uint32_t>(window.sensor)});
        }
        add_identity(entries, table);
        add_figures(entries, table);
        add_verdicts(entries, level, table);
        if (windows_.are_assumed) {
            table.remark = fmt::format(
                "These {}s are assumed, not surveyed. Only those that {}{} are listed.", words_for(kind).noun,
                findings_.compares ? "newly fail" : "fail",
                kind == SubjectKind::window && is_by_best_room(findings_.rule) ? ", in dwellings that do,"
                                                                               : "");
        }
        return table;
    }

    /// Adds a headline that counts the verdicts of the neighbours, and one for those of the proposal.
    void count(std::string_view noun, Level level, ReportText& report) const {
        for (std::size_t day = 0; day < findings_.verdicts.size(); ++day) {
            for (const bool is_new : {false, true}) {
                const std::map<Verdict, std::size_t> counts =
                    counts_of(findings_.verdicts[day].*level, is_new);
                std::size_t judged = 0;
                std::ranges::for_each(counts, [&](const auto& one) { judged += one.second; });
                std::vector<std::string> parts;
                std::ranges::transform(counts, std::back_inserter(parts), [](const auto& one) {
                    return fmt::format("{}: {}", sunfield::name_of(one.first), grouped(one.second));
                });
                const std::string& date = findings_.comparisons->at(day).date;
                if (judged > 0) {
                    report.headlines.push_back(fmt::format(
                        "Of {}{} judged{}, {}.",
                        counted(judged, (windows_.are_assumed ? "assumed " : "") + std::string(noun)),
                        is_new ? " in the proposal" : "", date.empty() ? "" : " for " + date,
                        join(parts, "; ")));
                }
            }
        }
    }

private:
    [[nodiscard]] const BuildingWindow& window_of(const Entry& entry) const {
        return windows_.windows[entry.judgement->window];
    }
    [[nodiscard]] bool is_harm(const Entry& entry) const {
        return findings_.is_harm(entry.judgement->verdict, entry.judgement->reading.is_new);
    }

    /// Tells whether a report lists a row. It lists all the user's own windows, and otherwise what is harmed.
    /// Rooms and dwellings are listed only where they add something.
    [[nodiscard]] bool is_reported(SubjectKind kind, const Entry& entry) const {
        if (kind == SubjectKind::window) {
            return !windows_.are_assumed ||
                   (findings_.harms_window(entry.day, entry.index) && !entry.judgement->reading.is_new);
        }
        return is_harm(entry) && (kind == SubjectKind::room ? windows_.rooms.size() < windows_.windows.size()
                                                            : is_by_best_room(findings_.rule));
    }

    /// Returns the rows in order: what is harmed comes first, with the neighbours before the proposal.
    [[nodiscard]] std::vector<Entry> entries_of(Level level) const {
        std::vector<Entry> entries;
        for (std::size_t index = 0; index < (findings_.verdicts.front().*level).size(); ++index) {
            for (std::size_t day = 0; day < findings_.verdicts.size(); ++day) {
                entries.push_back({index, day, &(findings_.verdicts[day].*level)[index]});
            }
        }
        std::vector<std::ptrdiff_t> harmed(windows_.properties.size());
        for (const Entry& entry : entries) {
            harmed[windows_.property_of(window_of(entry))] += is_harm(entry) ? 1 : 0;
        }
        std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
            return std::tuple(!is_harm(entry), entry.judgement->reading.is_new,
                              -harmed[windows_.property_of(window_of(entry))],
                              windows_.property_of(window_of(entry)));
        });
        return entries;
    }

    [[nodiscard]] std::string name_of(SubjectKind kind, const BuildingWindow& window) const {
        if (kind == SubjectKind::window) {
            return window.name;
        }
        std::vector<std::string> parts{windows_.properties[windows_.property_of(window)].name,
                                       windows_.dwelling_of(window).name,
                                       kind == SubjectKind::room ? windows_.rooms[window.room].name : ""};
        std::erase(parts, "");
        return join(parts);
    }

    void add_identity(const std::vector<Entry>& entries, ResultTable& table) const {
        const auto add = [&](const char* name, const char* label, bool is_detail,
                             const std::function<std::string(const BuildingWindow&)>& text) {
            std::vector<std::string> texts(entries.size());
            std::ranges::transform(entries, texts.begin(),
                                   [&](const Entry& entry) { return text(window_of(entry)); });
            is_detail = is_detail || std::ranges::all_of(texts, &std::string::empty);
            table.columns.emplace_back(text_column(name, label, std::move(texts), ColumnRole::identity))
                .is_detail = is_detail;
        };
        const bool is_window = table.kind == SubjectKind::window;
        const bool is_named = !is_window || windows_.are_assumed;
        add("window_number", is_window ? "No." : "Deciding window", is_window && windows_.are_assumed,
            [](const BuildingWindow& one) { return std::to_string(one.number); });
        add("property", "Property", is_named,
            [&](const BuildingWindow& one) { return windows_.properties[windows_.property_of(one)].name; });
        add("floor", "Floor", false, &BuildingWindow::floor);
        add("dwelling", "Dwelling", is_named,
            [&](const BuildingWindow& one) { return windows_.dwelling_of(one).name; });
        if (table.kind != SubjectKind::dwelling) {
            add("room", "Room", is_named || windows_.rooms.size() == windows_.windows.size(),
                [&](const BuildingWindow& one) { return windows_.rooms[one.room].name; });
        }
        add("source", "Source", true,
            [&](const BuildingWindow&) { return windows_.are_assumed ? "assumed" : "given"; });
        add("belongs_to", "Belongs to", true, [&](const BuildingWindow& one) {
            return sensors_[one.sensor].is_on_proposal ? "proposal" : "existing";
        });
        if (findings_.rule.measure == Measure::sun_hours) {
            std::vector<std::string> dates(entries.size());
            std::ranges::transform(table.rows, dates.begin(),
                                   [](const ResultRow& row) { return row.position.time; });
            table.columns.emplace_back(text_column("date", "Day", dates, ColumnRole::date)).is_detail =
                findings_.verdicts.size() == 1;
        }
    }

    void add_figures(const std::vector<Entry>& entries, ResultTable& table) const {
        const auto add = [&](ResultColumn column, bool needs_past,
                             const std::function<float(const Reading&)>& value) {
            for (const Entry& entry : entries) {
                const Reading& reading = entry.judgement->reading;
                column.numbers.push_back(needs_past && reading.is_new ? no_value : value(reading));
            }
            if (findings_.compares || !needs_past) {
                table.columns.push_back(std::move(column));
            }
        };
        const std::optional<Scenario> after =
            findings_.compares ? std::optional(Scenario::after) : std::nullopt;
        add(naming_.column("", "Before", Scenario::before), true,
            [](const Reading& one) { return one.value.of(Scenario::before); });
        add(naming_.column("", findings_.compares ? "After" : "Value", after), false,
            [](const Reading& one) { return one.value.of(Scenario::after); });
        add({"ratio", "Ratio", {}, 3}, true, [](const Reading& one) {
            return one.value.of(Scenario::before) > 0
                       ? one.value.of(Scenario::after) / one.value.of(Scenario::before)
                       : no_value;
        });
        if (findings_.rule.measure == Measure::probable_sun) {
            add(naming_.column("_winter", "Winter before", Scenario::before), true,
                [](const Reading& one) { return one.winter.value().of(Scenario::before); });
            add(naming_.column("_winter", findings_.compares ? "Winter after" : "Winter", after), false,
                [](const Reading& one) { return one.winter.value().of(Scenario::after); });
        }
    }

    void add_verdicts(const std::vector<Entry>& entries, Level level, ResultTable& table) const {
        std::vector<Verdict> verdicts;
        std::vector<std::string> doubts;
        for (const Entry& entry : entries) {
            verdicts.push_back(entry.judgement->verdict);
            doubts.push_back(findings_.doubt_about(
                verdicts.back(), entry.judgement->reading.is_new, [&](const HeightTrial& trial) {
                    return (trial.windows[entry.day].*level)[entry.index].verdict;
                }));
        }
        table.columns.push_back(verdict_column(verdicts));
        table.columns.push_back(text_column("height_doubt", "Doubt", std::move(doubts), ColumnRole::doubt));
    }

    const ImpactFindings& findings_;
    const Windows& windows_;
    const Sensors& sensors_;
    MeasureNaming naming_;
};

/// Adds a row with no figures for each of the user's windows that could not be measured, and a column that
/// says why.
void add_unmeasured(const StudyInputs& study_inputs, const StudyResult& result, ResultTable& table) {
    const std::size_t measured = table.rows.size();
    const std::set<std::size_t> listed(table.user_points.begin(), table.user_points.end());
    const std::vector<std::string> names = distinct_point_names(study_inputs);
    for (std::size_t point = 0; point < names.size(); ++point) {
        if (!listed.contains(point)) {
            table.rows.push_back({table.rows.size(), names[point]});
            table.points.push_back(study_inputs.points[point].place);
            table.sensors.emplace_back();
            table.user_points.push_back(point);
        }
    }
    for (ResultColumn& column : table.columns) {
        if (column.text) {
            column.text = [measured, text = column.text](std::size_t row) {
                return row < measured ? text(row) : "";
            };
        } else {
            column.numbers.resize(table.rows.size(), no_value);
        }
    }
    std::vector<std::string> notes(table.rows.size());
    std::ranges::transform(table.user_points, notes.begin(),
                           [&](std::size_t point) { return result.point_notes.at(point); });
    table.columns.push_back(text_column("measured_note", "Note", std::move(notes), ColumnRole::note));
}

}  // namespace

void add_window_tables(const ImpactFindings& findings, StudyResult& result) {
    const Windows& windows = findings.windows;
    const Scheduler scheduler(findings, result.sensors);
    result.tables.push_back(scheduler.table_of(SubjectKind::window, &WindowVerdicts::windows));
    result.tables.back().heading = "Schedule of windows";
    if (!windows.are_assumed) {
        add_unmeasured(findings.context.loaded.site.study_inputs, result, result.tables.back());
    }
    result.tables.push_back(scheduler.table_of(SubjectKind::room, &WindowVerdicts::rooms));
    result.tables.push_back(scheduler.table_of(SubjectKind::dwelling, &WindowVerdicts::dwellings));
    if (windows.are_assumed) {
        scheduler.count("window", &WindowVerdicts::windows, result.report);
    }
    if (windows.rooms.size() < windows.windows.size()) {
        scheduler.count("room", &WindowVerdicts::rooms, result.report);
    }
    if (is_by_best_room(findings.rule)) {
        scheduler.count("dwelling", &WindowVerdicts::dwellings, result.report);
    }
}

}  // namespace sunfield
