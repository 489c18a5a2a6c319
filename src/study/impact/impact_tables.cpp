#include "study/impact/impact_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cells.h"
#include "core/text.h"
#include "site/attribute_query.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/setup.h"

namespace sunfield {
namespace {

struct Row {
    ResultRow about;
    Surface surface;
    Coverage coverage{};
    Outcome outcome{};
    std::vector<std::uint32_t> sensors{};
    bool is_new = false;  ///< Whether it is a courtyard of the proposal, and so has no past.

    [[nodiscard]] const std::string& date() const { return about.position.time; }
    [[nodiscard]] bool is_measured() const { return coverage.measured_fraction > 0; }
    [[nodiscard]] double loss() const {
        return is_measured() && !is_new ? outcome.mean.of(Scenario::before) - outcome.mean.of(Scenario::after)
                                        : 0;
    }
};

/// Adds columns to a table, with a value from each of its rows. Both functions return the new column.
struct ColumnFiller {
    const std::vector<Row>& rows;
    ResultTable& table;

    // NOLINTNEXTLINE(modernize-use-nodiscard): most callers have nothing to change in the column.
    ResultColumn& texts(const char* name, const char* label,
                        const std::function<std::string(const Row&)>& text) const {
        std::vector<std::string> all(rows.size());
        std::ranges::transform(rows, all.begin(), text);
        return table.columns.emplace_back(text_column(name, label, all));
    }

    // NOLINTNEXTLINE(modernize-use-nodiscard)
    ResultColumn& numbers(ResultColumn column, const std::function<double(const Outcome&)>& value) const {
        const bool needs_past = column.position.scenario == key_of(Scenario::before) ||
                                column.name.find("_loss") != std::string::npos;
        for (const Row& row : rows) {
            column.numbers.push_back(row.is_measured() && !(row.is_new && needs_past)
                                         ? static_cast<float>(value(row.outcome))
                                         : no_value);
        }
        return table.columns.emplace_back(std::move(column));
    }
};

/// Puts columns at a day on the time axis. With `names_date`, their names and headings say which.
void place_in_time(std::span<ResultColumn> columns, const std::string& date, bool names_date) {
    std::string suffix = "_" + date;
    std::ranges::replace(suffix, '-', '_');
    for (ResultColumn& column : columns) {
        column.position.time = date;
        if (names_date) {
            column.quantity = column.quantity.empty() ? column.name : column.quantity;
            column.name += suffix;
            column.qualifier = date;
        }
    }
}

class Tabulator {
public:
    Tabulator(const ImpactFindings& findings, StudyResult& result)
        : findings_(findings),
          context_(findings.context),
          rule_(findings.rule),
          evaluator_(findings.evaluator),
          naming_(naming_of(rule_.measure)),
          compares_(findings.compares),
          result_(result) {}

    void add_sensor_columns(const std::shared_ptr<const Comparison>& comparison, bool names_date) {
        const Sensors& sensors = result_.sensors;
        Values losses(sensors.size());
        std::vector<Verdict> verdicts(sensors.size());
        for (std::size_t i = 0; i < sensors.size(); ++i) {
            losses[i] = comparison->loss(i);
            // The proposal's own windows have no past, and so no loss.
            losses[i] = sensors[i].is_on_proposal ? 0 : losses[i];
            verdicts[i] = evaluator_.of_sensor(sensors[i], i, *comparison);
        }
        const std::size_t first = result_.columns.size();
        add_values(*comparison, losses);
        add_intervals(comparison);
        if (rule_.needs) {
            result_.columns.push_back(verdict_column(verdicts));
        }
        const std::span<ResultColumn> added = std::span(result_.columns).subspan(first);
        place_in_time(added, comparison->date, names_date);
        if (result_.shown.empty() && compares_) {
            result_.shown = std::ranges::find(added, ColumnRole::loss, &ResultColumn::role)->name;
        }
        if (compares_) {
            tell_of_losses(*comparison, losses, names_date ? " on " + comparison->date : "");
        }
        if (result_.is_of_points && rule_.needs) {
            count_verdicts("point", verdicts, comparison->date);
            tell_of_unjudged_points(verdicts);
        }
    }

    void tell_of_losses(const Comparison& comparison, const Values& losses, const std::string& day) {
        std::size_t losing = 0;
        std::size_t gaining = 0;
        for (std::size_t i = 0; i < losses.size(); ++i) {
            losing += comparison.loses(i) ? 1 : 0;
            gaining += comparison.gains(i) && !result_.sensors[i].is_on_proposal ? 1 : 0;
        }
        result_.report.headlines.push_back(fmt::format(
            "Of {}{}, {} light{}.", counted(losses.size(), result_.is_of_points ? "point" : "sensor"), day,
            losing == 1 ? "1 loses" : grouped(losing) + " lose",
            losing == 0 ? ""
                        : fmt::format(", by up to {:.{}f} {}", std::ranges::max(losses), naming_.decimals,
                                      naming_.unit.text)));
        if (gaining > 0) {
            result_.report.add_caveat(
                fmt::format("With what is removed, {} light{}, by up to {:.{}f} {}.",
                            counted(gaining, result_.is_of_points ? "point" : "sensor") +
                                (gaining == 1 ? " gains" : " gain"),
                            day, -std::ranges::min(losses), naming_.decimals, naming_.unit.text));
        }
    }

    void add_tables(const std::vector<Comparison>& comparisons) {
        const Subjects subjects(context_);
        CoverageGauge gauge(context_, result_);
        std::vector<Row> building_list = building_rows(comparisons, subjects, gauge);
        ResultTable buildings = table_of(building_list, SubjectKind::building);
        buildings.is_by_group = true;
        std::vector<Row> space_list = space_rows(comparisons, subjects, gauge);
        ResultTable spaces = table_of(space_list, SubjectKind::space);
        if (!spaces.rows.empty() &&
            spaces.rows.front().subject == context_.loaded.site.study_inputs.spaces.size()) {
            spaces.outlines.assign(spaces.rows.size(), result_.region.scope.measured_ground());
        }
        report_coverage(coverages_of(building_list), buildings, result_.report);
        report_coverage(coverages_of(space_list), spaces, result_.report);
        result_.tables.push_back(std::move(buildings));
        result_.tables.push_back(std::move(spaces));
    }

private:
    [[nodiscard]] ResultColumn measure_column(const char* part, const char* label,
                                              std::optional<Scenario> scenario = std::nullopt) const {
        return naming_.column(part, label, compares_ ? scenario : std::nullopt);
    }

    void add_values(const Comparison& comparison, const Values& losses) {
        const auto add = [&](ResultColumn column, const Values& values) {
            if (!values.empty()) {
                column.numbers = values;
                ++column.decimals;
                for (std::size_t i = 0;
                     i < values.size() && column.position.scenario == key_of(Scenario::before); ++i) {
                    column.numbers[i] = result_.sensors[i].is_on_proposal ? no_value : values[i];
                }
                result_.columns.push_back(std::move(column));
            }
        };
        if (compares_) {
            add(measure_column("", "Before", Scenario::before), comparison.values.of(Scenario::before));
            add(measure_column("_winter", "In winter, before", Scenario::before),
                comparison.winter.of(Scenario::before));
        }
        add(measure_column("", compares_ ? "After" : "Sun", Scenario::after),
            comparison.values.of(Scenario::after));
        add(measure_column("_winter", "In winter", Scenario::after), comparison.winter.of(Scenario::after));
        if (compares_) {
            add(measure_column("_loss", "Lost"), losses);
            result_.columns.back().role = ColumnRole::loss;
        }
    }

    void add_intervals(const std::shared_ptr<const Comparison>& comparison) {
        if (comparison->date.empty()) {
            return;
        }
        const auto sunlit = [=](std::size_t i) {
            return intervals_text(comparison->intervals.of(Scenario::after).of(i));
        };
        result_.columns.push_back(
            as_detail({.name = "sunlit",
                       .label = "Sunlit",
                       .text = sunlit,
                       .position = {.scenario = compares_ ? key_of(Scenario::after) : ""}}));
        if (compares_) {
            const auto shaded = [=](std::size_t i) { return intervals_text(comparison->new_shadow(i)); };
            result_.columns.push_back({.name = "new_shadow", .label = "New shadow", .text = shaded});
        }
    }

    /// Notes the points that the rule does not judge. Each is reported once, however many days there are.
    void tell_of_unjudged_points(const std::vector<Verdict>& verdicts) {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
            const std::size_t point = result_.sensors[i].index;
            if (verdicts[i] == Verdict::none && result_.point_notes[point].empty()) {
                result_.point_notes[point] = "It does not face the way that the rule judges.";
                names.push_back(point_name(context_.loaded.site.study_inputs, point));
            }
        }
        if (!names.empty()) {
            result_.report.add_caveat(
                fmt::format("The rule does not judge {}, facing away from the equator: {}.",
                            counted(names.size(), "point"), list_some(names, 8)));
        }
    }

    static std::vector<Coverage> coverages_of(const std::vector<Row>& rows) {
        std::vector<Coverage> coverages(rows.size());
        std::ranges::transform(rows, coverages.begin(), &Row::coverage);
        return coverages;
    }

    std::vector<Row> building_rows(const std::vector<Comparison>& comparisons, const Subjects& subjects,
                                   CoverageGauge& gauge) const {
        const Site& site = context_.loaded.site;

        const bool judges_walls = rule_.needs && rule_.applies_to == Receptor::facades;
        const Surface main = result_.sensor_options.facades ? Surface::facade : Surface::roof;
        std::vector<Row> rows;
        for (const auto& [building, all] : sensors_by_building(site, result_, true)) {
            if (site.buildings[building].phase == Phase::proposed) {
                continue;
            }
            for (const Surface surface : {Surface::facade, Surface::roof}) {
                const std::vector<std::uint32_t> some = those_on(surface, result_.sensors, all);
                // A building keeps a row with no figures where it would otherwise go unmentioned or unjudged.
                if (!some.empty() || (surface == main && (all.empty() || judges_walls))) {
                    add_rows({subjects.building(building), surface,
                              gauge.of_building(building, true, surface, some)},
                             some, comparisons, rows);
                }
            }
        }
        take_verdicts_of_windows(rows);
        for (Row& row : rows) {
            if (judges_walls && row.surface == Surface::facade && row.is_measured() &&
                row.outcome.verdict == Verdict::none) {
                row.coverage.remark = "None of its open walls faces the way that the rule judges.";
            }
        }
        return rows;
    }

    /// Gives each facade the verdict of its building's assumed dwellings, and the share of them that meet the
    /// rule.
    void take_verdicts_of_windows(std::vector<Row>& rows) const {
        std::map<std::pair<std::size_t, std::string>, const Judgement*> judgements;
        for (std::size_t day = 0; day < findings_.verdicts.size(); ++day) {
            for (std::size_t i = 0; i < findings_.windows.properties.size(); ++i) {
                judgements[{findings_.windows.properties[i].building.value_or(no_building),
                            findings_.comparisons->at(day).date}] = &findings_.verdicts[day].properties[i];
            }
        }
        for (Row& row : rows) {
            const auto found = judgements.find({row.about.subject, row.date()});
            if (row.surface == Surface::facade && found != judgements.end() &&
                found->second->verdict != Verdict::none) {
                row.outcome.verdict = found->second->verdict;
                row.outcome.meeting = found->second->meeting;
            }
        }
    }

    std::vector<Row> space_rows(const std::vector<Comparison>& comparisons, const Subjects& subjects,
                                CoverageGauge& gauge) const {
        const Site& site = context_.loaded.site;
        std::vector<Row> rows;
        std::vector<std::string> built_on;
        for (const auto& [space, some] : sensors_by_space(site, result_)) {
            const Row row{.about = subjects.space(space),
                          .surface = Surface::ground,
                          .coverage = gauge.of_space(space, some),
                          .is_new = site.study_inputs.spaces[space].is_proposed};
            add_rows(row, some, comparisons, rows);
            if (row.coverage.built_fraction > 0.02) {
                built_on.push_back(
                    fmt::format("{} ({:.0f}% lost)", row.about.name, 100 * row.coverage.built_fraction));
            }
        }
        if (!built_on.empty()) {
            context_.observer.warning(fmt::format(
                "the proposal is built on open space, which counts as losing all its sun there: {}.",
                list_some(built_on)));
        }
        // Scale the sensors' areas so that they add up to the exact area of the space.
        for (Row& row : rows) {
            row.outcome.losing_m2 *= row.coverage.area_m2 / row.outcome.area_m2;
            row.outcome.area_m2 = row.coverage.area_m2;
        }
        if (rows.empty() && rule_.needs && rule_.applies_to == Receptor::spaces && !result_.is_of_points) {
            context_.observer.warning(
                "no open space is in reach, so all the open ground there was judged as one. Name the spaces "
                "as spaces=FILE.");
            std::vector<std::uint32_t> all(result_.sensors.size());
            std::iota(all.begin(), all.end(), 0);
            if (const std::vector<std::uint32_t> ground = those_on(Surface::ground, result_.sensors, all);
                !ground.empty()) {
                add_rows({{site.study_inputs.spaces.size(), "All open ground in reach"}, Surface::ground},
                         ground, comparisons, rows);
            }
        }
        return rows;
    }

    void add_rows(Row row, std::span<const std::uint32_t> some, const std::vector<Comparison>& comparisons,
                  std::vector<Row>& rows) const {
        row.sensors.assign(some.begin(), some.end());
        for (const Comparison& comparison : comparisons) {
            row.about.position.time = comparison.date;
            row.outcome =
                row.is_measured() ? evaluator_.of_group(result_.sensors, some, comparison) : Outcome();
            row.outcome.verdict = row.is_new ? verdict_on_new(row.outcome.verdict) : row.outcome.verdict;
            rows.push_back(row);
        }
    }

    void count_verdicts(std::string_view noun, const std::vector<Verdict>& verdicts, const std::string& date,
                        const std::vector<std::string>& harmed = {}, bool has_past = true) {
        const auto count = [&](Verdict verdict) {
            return static_cast<std::size_t>(std::ranges::count(verdicts, verdict));
        };
        if (count(Verdict::none) == verdicts.size()) {
            return;
        }
        std::vector<std::string> parts;
        for (const Verdict verdict :
             {Verdict::passes, Verdict::within_ratio, Verdict::fails, Verdict::newly_fails}) {
            if (count(verdict) > 0 || (verdict == Verdict::newly_fails && compares_ && has_past)) {
                parts.push_back(fmt::format("{}: {}", name_of(verdict), grouped(count(verdict))));
            }
        }
        result_.report.headlines.push_back(
            fmt::format("Of {} judged{}, {}{}.", counted(verdicts.size() - count(Verdict::none), noun),
                        date.empty() ? "" : " for " + date, join(parts, "; "),
                        harmed.empty() ? "" : " (" + list_some(harmed, 8) + ")"));
    }

    void add_headlines(const std::vector<Row>& rows, std::string_view noun) {
        std::map<std::string, std::vector<const Row*>> by_date;
        std::map<std::string, std::vector<Verdict>> new_by_date;
        std::map<std::size_t, double> losing;
        for (const Row& row : rows) {
            if (row.is_new) {
                new_by_date[row.date()].push_back(row.outcome.verdict);
            } else if (row.is_measured()) {
                by_date[row.date()].push_back(&row);
                losing[row.about.subject] += row.outcome.losing_m2;
            }
        }
        if (compares_ && !losing.empty()) {
            // What the rule judges matters more than a roof that it does not.
            const Row worst = std::ranges::max(rows, {}, [](const Row& row) {
                return std::pair(row.outcome.verdict != Verdict::none, row.loss());
            });
            const std::size_t count =
                std::ranges::count_if(losing, [](const auto& one) { return one.second > 0; });
            result_.report.headlines.push_back(fmt::format(
                "Of {} in reach, {} light.{}", counted(losing.size(), noun),
                count == 1 ? "1 loses" : grouped(count) + " lose",
                worst.loss() < std::pow(10, -naming_.decimals)
                    ? ""
                    : fmt::format(" The {0} of {1} loses most, from a mean of {2:.{5}f} to {3:.{5}f} {4}{6}.",
                                  name_of(worst.surface), in_quotes(worst.about.name),
                                  static_cast<float>(worst.outcome.mean.of(Scenario::before)),
                                  static_cast<float>(worst.outcome.mean.of(Scenario::after)),
                                  naming_.unit.text, naming_.decimals,
                                  by_date.size() > 1 ? " on " + worst.date() : "")));
        }
        for (const auto& [date, some] : by_date) {
            std::vector<Verdict> verdicts;
            std::vector<std::string> harmed;
            for (const Row* row : some) {
                if (verdicts.emplace_back(row->outcome.verdict) == Verdict::newly_fails) {
                    harmed.push_back(row->about.name);
                }
            }
            count_verdicts(noun, verdicts, date, harmed);
            if (const std::size_t cut = std::ranges::count_if(
                    some,
                    [](const Row* row) {
                        return row->outcome.verdict != Verdict::none && row->coverage.measured_fraction < 1;
                    });
                cut > 0) {
                result_.report.headlines.back() +=
                    fmt::format(" For {} of them, the verdict is only on the part inside the study's area.",
                                grouped(cut));
            }
            tell_of_hidden_harm(some, noun, by_date.size() > 1 ? " on " + date : "");
        }
        for (const auto& [date, verdicts] : new_by_date) {
            count_verdicts("proposed courtyard", verdicts, date, {}, false);
        }
    }

    /// Adds a headline about harm that the verdicts hide. A place that failed already, or that passes by one
    /// room, can lose sun that the rule needs and keep its verdict.
    void tell_of_hidden_harm(const std::vector<const Row*>& rows, std::string_view noun,
                             const std::string& day) {
        std::vector<std::string> names;
        for (const Row* row : rows) {
            const Outcome& outcome = row->outcome;
            const bool hides = outcome.verdict == Verdict::fails ||
                               (outcome.verdict == Verdict::passes && rule_.judged_by == JudgedBy::best);
            if (hides && outcome.meeting.of(Scenario::after) < outcome.meeting.of(Scenario::before) - 5e-4) {
                names.push_back(row->about.name);
            }
        }
        if (!names.empty()) {
            result_.report.add_caveat(
                fmt::format("In {} whose verdict stays the same{}, a smaller share than before has what the "
                            "rule needs: {}.",
                            counted(names.size(), noun), day, list_some(names, 8)));
        }
    }

    /// Sorts the rows, adds their headlines and returns them as a table. Open space that is built on comes
    /// first, then what newly fails, then what loses most.
    ResultTable table_of(std::vector<Row>& rows, SubjectKind kind) {
        std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
            return std::tuple(
                row.surface == Surface::ground ? std::round(100 * row.coverage.built_fraction) : 0,
                row.outcome.verdict == Verdict::newly_fails, row.loss());
        });
        add_headlines(rows, words_for(kind).noun);

        ResultTable table{kind};
        std::ranges::transform(rows, std::back_inserter(table.rows), &Row::about);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            table.sensors.push_back(std::move(rows[i].sensors));
            // Under a rule, a report has the table of verdicts, and of the rest only the open spaces.
            table.rows[i].is_detail =
                rule_.needs && (kind == SubjectKind::building || rule_.applies_to == Receptor::facades);
        }
        const ColumnFiller add{rows, table};
        if (kind == SubjectKind::building) {
            add.texts("surface", "Surface", [](const Row& row) { return name_of(row.surface); }).role =
                ColumnRole::identity;
        }
        if (rule_.measure == Measure::sun_hours) {
            ResultColumn& dates = add.texts("date", "Day", &Row::date);
            dates.role = ColumnRole::date;
            dates.is_detail = findings_.comparisons->size() == 1;
        }
        add.numbers({"measured_area_m2", "Area", units::square_metres, 0}, &Outcome::area_m2);
        add_means(add);
        if (rule_.measure == Measure::sun_hours && compares_) {
            add_times_of_new_shadow(add);
        }
        if (std::ranges::any_of(rows, [](const Row& row) { return row.outcome.verdict != Verdict::none; })) {
            add_verdicts(add);
        }
        if (rule_.measure == Measure::probable_sun) {
            add_winter_means(add);
        }
        return table;
    }

    void add_means(const ColumnFiller& add) const {
        const auto before = [](const Outcome& one) { return one.mean.of(Scenario::before); };
        const auto after = [](const Outcome& one) { return one.mean.of(Scenario::after); };
        if (!compares_) {
            add.numbers(measure_column("", "Mean"), after);
            return;
        }
        add.numbers(measure_column("", "Before", Scenario::before), before);
        add.numbers(measure_column("", "After", Scenario::after), after);
        add.numbers(measure_column("_loss", "Loss"),
                    [&](const Outcome& one) { return before(one) - after(one); })
            .role = ColumnRole::loss;
        add.numbers(measure_column("_most_loss", "Worst loss"), &Outcome::most_loss);
        add.numbers(
            as_detail(
                {"losing_area_m2", "Losing light", units::square_metres, 0, {}, ColumnRole::affected_area}),
            &Outcome::losing_m2);
    }

    void add_winter_means(const ColumnFiller& add) const {
        if (compares_) {
            add.numbers(measure_column("_winter", "In winter, before", Scenario::before),
                        [](const Outcome& one) { return one.winter_mean.of(Scenario::before); });
        }
        add.numbers(measure_column("_winter", compares_ ? "In winter, after" : "In winter", Scenario::after),
                    [](const Outcome& one) { return one.winter_mean.of(Scenario::after); });
    }

    static void add_times_of_new_shadow(const ColumnFiller& add) {
        const auto arrives = [](const Row& row) {
            return intervals_text(row.outcome.new_shadow).substr(0, 5);
        };
        const auto leaves = [](const Row& row) {
            return row.outcome.new_shadow.empty() ? ""
                                                  : time_text(std::round(row.outcome.new_shadow.back().y));
        };
        add.texts("shadow_arrives", "Shadow arrives", arrives).is_detail = true;
        add.texts("shadow_leaves", "Shadow leaves", leaves).is_detail = true;
        add.texts("new_shadow", "New shadow",
                  [](const Row& row) { return intervals_text(row.outcome.new_shadow); });
        add.numbers(
            {"new_shadow_hours", "For", naming_of(Measure::sun_hours).unit, 2}, [](const Outcome& one) {
                return std::accumulate(
                    one.new_shadow.begin(), one.new_shadow.end(), 0.0,
                    [](double sum, SunInterval interval) { return sum + (interval.y - interval.x) / 60; });
            });
    }

    void add_verdicts(const ColumnFiller& add) const {
        for (const Scenario scenario : compares_ ? std::span<const Scenario>(both_scenarios) : after_only) {
            const bool counts_dwellings =
                add.table.kind == SubjectKind::building && !findings_.windows.windows.empty();
            ResultColumn column{"meeting_pct", counts_dwellings ? "Dwellings that meet it" : "Met",
                                units::percent, 1};
            if (compares_) {
                column.position.scenario = key_of(scenario);
                column.quantity = std::exchange(column.name, fmt::format("meeting_{}_pct", key_of(scenario)));
                column.label = fmt::format("{} {}", column.label, key_of(scenario));
            }
            add.numbers(column, [&](const Outcome& one) { return 100 * one.meeting.of(scenario); });
        }
        std::vector<Verdict> verdicts(add.rows.size());
        std::ranges::transform(add.rows, verdicts.begin(),
                               [](const Row& row) { return row.outcome.verdict; });
        add.table.columns.push_back(verdict_column(verdicts));
    }

    const ImpactFindings& findings_;
    const StudyContext& context_;
    const Rule& rule_;
    const RuleEvaluator& evaluator_;
    MeasureNaming naming_;
    bool compares_;
    StudyResult& result_;
};

}  // namespace

void tabulate_impact(const ImpactFindings& findings, StudyResult& result) {
    const Rule& rule = findings.rule;
    const std::shared_ptr<const std::vector<Comparison>> comparisons = findings.comparisons;
    Tabulator tabulator(findings, result);
    for (const Comparison& comparison : *comparisons) {
        tabulator.add_sensor_columns({comparisons, &comparison}, comparisons->size() > 1);
    }
    tabulator.add_tables(*comparisons);
    const auto has_rows = [&](SubjectKind kind) { return !result.table(kind).rows.empty(); };
    if (rule.applies_to == Receptor::spaces && !rule.title.empty() && has_rows(SubjectKind::space)) {
        result.main_table = SubjectKind::space;
    } else if (has_rows(SubjectKind::building)) {
        result.main_table = SubjectKind::building;
    }
}

}  // namespace sunfield
