#include "study/impact/impact_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cells.h"
#include "site/attribute_query.h"
#include "site/building_names.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/setup.h"

namespace sunfield {
namespace {

/// How a measure's columns are named.
struct Naming {
    const char* stem;
    const char* suffix;
    const char* unit;
    int decimals;
};

Naming naming_of(Measure measure) {
    constexpr std::array<Naming, 3> all{{{"sun_hours", "", "h", 2},
                                         {"vertical_sky_component", "_pct", "% of sky", 1},
                                         {"apsh", "_pct", "% of sunlight", 1}}};
    return all.at(static_cast<std::size_t>(measure));
}

struct Row {
    std::size_t subject;
    std::string label;
    Surface surface;
    std::string date;
    Coverage coverage{};
    Outcome outcome{};

    [[nodiscard]] bool is_measured() const { return coverage.measured_share > 0; }
    [[nodiscard]] double loss() const {
        return is_measured() ? outcome.mean.of(Scenario::before) - outcome.mean.of(Scenario::after) : 0;
    }
};

class Tabulator {
public:
    Tabulator(const StudyContext& context, const Rule& rule, bool compares, StudyResult& result)
        : context_(context),
          rule_(rule),
          evaluator_(rule, frame_of(context)),
          naming_(naming_of(rule.measure)),
          compares_(compares),
          result_(result) {}

    void add_sensor_columns(const std::shared_ptr<const Comparison>& comparison, bool names_date) {
        std::string date = names_date ? "_" + comparison->date : "";
        std::ranges::replace(date, '-', '_');
        const std::string day = names_date ? ", " + comparison->date : "";
        const auto add = [&](const char* part, const char* title, Values values) {
            result_.columns.push_back({fmt::format("{}{}{}{}", naming_.stem, part, naming_.suffix, date),
                                       fmt::format("{} ({}){}", title, naming_.unit, day),
                                       naming_.decimals + 1, std::move(values)});
        };
        const Sensors& sensors = result_.sensors;
        Values losses(sensors.size());
        std::vector<Verdict> verdicts(sensors.size());
        for (std::size_t i = 0; i < sensors.size(); ++i) {
            losses[i] = comparison->loss(i);
            verdicts[i] = evaluator_.of_sensor(sensors[i], i, *comparison);
        }
        if (compares_) {
            add("_before", "Before", comparison->values.of(Scenario::before));
            add("_winter_before", "In winter, before", comparison->winter.of(Scenario::before));
        }
        add(compares_ ? "_after" : "", compares_ ? "After" : "Sun", comparison->values.of(Scenario::after));
        add(compares_ ? "_winter_after" : "_winter", "In winter", comparison->winter.of(Scenario::after));
        std::erase_if(result_.columns,
                      [](const ResultColumn& column) { return column.numbers.empty() && !column.text; });
        if (compares_) {
            add("_loss", "Lost", losses);
            result_.columns.back().role = ColumnRole::loss;
        }
        result_.shown = result_.shown.empty()
                            ? result_.columns.at(compares_ ? result_.columns.size() - 1 : 0).name
                            : result_.shown;
        if (!comparison->date.empty()) {
            result_.columns.push_back({"sunlit" + date, "", 0, {}, [=](std::size_t i) {
                                           return intervals_text(
                                               comparison->intervals.of(Scenario::after).of(i));
                                       }});
        }
        if (!comparison->date.empty() && compares_) {
            result_.columns.push_back({"new_shadow" + date, "New shadow" + day, 0, {}, [=](std::size_t i) {
                                           return intervals_text(comparison->new_shadow(i));
                                       }});
        }
        if (rule_.needs) {
            result_.columns.push_back({"verdict" + date,
                                       "Verdict" + day,
                                       0,
                                       {},
                                       [=](std::size_t i) { return name_of(verdicts[i]); },
                                       ColumnRole::verdict});
        }
        if (compares_) {
            tell_of_losses(*comparison, losses, names_date ? " on " + comparison->date : "");
        }
        if (result_.is_of_points && rule_.needs) {
            count_verdicts("point", verdicts, comparison->date);
            tell_of_unjudged_points(verdicts);
            if (rule_.applies_to == Receptor::facades && (rule_.share || rule_.judged_by == JudgedBy::best)) {
                result_.report.headlines.emplace_back(
                    "Each point is judged alone. The rule is about dwellings, so a window that fails does "
                    "not by itself fail the rule.");
            }
        }
    }

    void tell_of_losses(const Comparison& comparison, const Values& losses, const std::string& day) {
        std::size_t losing = 0;
        for (std::size_t i = 0; i < losses.size(); ++i) {
            losing += comparison.loses(i) ? 1 : 0;
        }
        result_.report.headlines.push_back(fmt::format(
            "Of {}{}, {} light{}.", counted(losses.size(), result_.is_of_points ? "point" : "sensor"), day,
            losing == 1 ? "1 loses" : grouped(losing) + " lose",
            losing == 0 ? ""
                        : fmt::format(", by up to {:.{}f} {}", std::ranges::max(losses), naming_.decimals,
                                      naming_.unit)));
    }

    void add_result_rows(const std::vector<Comparison>& comparisons) {
        CoverageGauge gauge(context_, result_);
        std::vector<Row> buildings = building_rows(comparisons, gauge);
        result_.buildings = result_rows_of(buildings, "building");
        std::vector<Row> spaces = space_rows(comparisons, gauge);
        result_.spaces = result_rows_of(spaces, "open space");
        result_.buildings.is_by_whole = true;
        report_coverage(coverages_of(buildings), "building", result_.buildings, result_.report);
        report_coverage(coverages_of(spaces), "open space", result_.spaces, result_.report);
    }

private:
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
            result_.report.headlines.push_back(
                fmt::format("The rule does not judge {}, facing away from the equator: {}.",
                            counted(names.size(), "point"), list_some(names, 8)));
        }
    }

    static std::vector<Coverage> coverages_of(const std::vector<Row>& rows) {
        std::vector<Coverage> coverages(rows.size());
        std::ranges::transform(rows, coverages.begin(), &Row::coverage);
        return coverages;
    }

    std::vector<Row> building_rows(const std::vector<Comparison>& comparisons, CoverageGauge& gauge) const {
        const Site& site = context_.loaded.site;
        const std::vector<std::string> names = building_names(site, context_.settings.style.id_field);
        const bool judges_walls = rule_.needs && rule_.applies_to == Receptor::facades;
        const Surface main = result_.sensor_options.facades ? Surface::facade : Surface::roof;
        std::vector<Row> rows;
        for (const auto& [building, all] : sensors_by_building(site, result_, true)) {
            for (const Surface surface : {Surface::facade, Surface::roof}) {
                const std::vector<std::uint32_t> some = those_on(surface, result_.sensors, all);
                // A building keeps a row with no figures where it would otherwise go unmentioned or unjudged.
                if (!some.empty() || (surface == main && (all.empty() || judges_walls))) {
                    add_rows({building, names[building], surface, "",
                              gauge.of_building(building, true, surface, some)},
                             some, comparisons, rows);
                }
            }
        }
        for (Row& row : rows) {
            if (judges_walls && row.surface == Surface::facade && row.is_measured() &&
                row.outcome.verdict == Verdict::none) {
                row.coverage.remark = "None of its open walls faces the way that the rule judges.";
            }
        }
        return rows;
    }

    std::vector<Row> space_rows(const std::vector<Comparison>& comparisons, CoverageGauge& gauge) const {
        const Site& site = context_.loaded.site;
        std::vector<Row> rows;
        std::vector<std::string> built_on;
        for (const auto& [space, some] : sensors_by_space(site, result_)) {
            const Row row{space, site.study_inputs.spaces[space].name, Surface::ground, "",
                          gauge.of_space(space, some)};
            add_rows(row, some, comparisons, rows);
            if (row.coverage.built_share > 0.02) {
                built_on.push_back(
                    fmt::format("{} ({:.0f}% lost)", row.label, 100 * row.coverage.built_share));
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
                add_rows({site.study_inputs.spaces.size(), "All open ground in reach", Surface::ground, ""},
                         ground, comparisons, rows);
            }
        }
        return rows;
    }

    void add_rows(Row row, std::span<const std::uint32_t> some, const std::vector<Comparison>& comparisons,
                  std::vector<Row>& rows) const {
        for (const Comparison& comparison : comparisons) {
            row.date = comparison.date;
            row.outcome =
                row.is_measured() ? evaluator_.of_group(result_.sensors, some, comparison) : Outcome();
            rows.push_back(row);
        }
    }

    void count_verdicts(std::string_view noun, const std::vector<Verdict>& verdicts, const std::string& date,
                        const std::vector<std::string>& harmed = {}) {
        const auto count = [&](Verdict verdict) {
            return static_cast<std::size_t>(std::ranges::count(verdicts, verdict));
        };
        if (count(Verdict::none) == verdicts.size()) {
            return;
        }
        std::vector<std::string> parts;
        for (const Verdict verdict :
             {Verdict::passes, Verdict::within_ratio, Verdict::fails, Verdict::newly_fails}) {
            if (count(verdict) > 0 || (verdict == Verdict::newly_fails && compares_)) {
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
        std::map<std::size_t, double> losing;
        for (const Row& row : rows) {
            if (row.is_measured()) {
                by_date[row.date].push_back(&row);
                losing[row.subject] += row.outcome.losing_m2;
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
                                  name_of(worst.surface), in_quotes(worst.label),
                                  static_cast<float>(worst.outcome.mean.of(Scenario::before)),
                                  static_cast<float>(worst.outcome.mean.of(Scenario::after)), naming_.unit,
                                  naming_.decimals, by_date.size() > 1 ? " on " + worst.date : "")));
        }
        for (const auto& [date, some] : by_date) {
            std::vector<Verdict> verdicts;
            std::vector<std::string> harmed;
            for (const Row* row : some) {
                if (verdicts.emplace_back(row->outcome.verdict) == Verdict::newly_fails) {
                    harmed.push_back(row->label);
                }
            }
            count_verdicts(noun, verdicts, date, harmed);
            if (const std::size_t cut = std::ranges::count_if(
                    some,
                    [](const Row* row) {
                        return row->outcome.verdict != Verdict::none && row->coverage.measured_share < 1;
                    });
                cut > 0) {
                result_.report.headlines.back() +=
                    fmt::format(" For {} of them, the verdict is only on the part inside the study's area.",
                                grouped(cut));
            }
            tell_of_hidden_harm(some, noun, by_date.size() > 1 ? " on " + date : "");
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
                names.push_back(row->label);
            }
        }
        if (!names.empty()) {
            result_.report.headlines.push_back(
                fmt::format("In {} whose verdict stays the same{}, a smaller share than before has what the "
                            "rule needs: {}.",
                            counted(names.size(), noun), day, list_some(names, 8)));
        }
    }

    /// Sorts the rows, adds their headlines and returns them as a table. Open space that is built on comes
    /// first, then what newly fails, then what loses most.
    ResultRows result_rows_of(std::vector<Row>& rows, std::string_view noun) {
        std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
            return std::tuple(row.surface == Surface::ground ? std::round(100 * row.coverage.built_share) : 0,
                              row.outcome.verdict == Verdict::newly_fails, row.loss());
        });
        add_headlines(rows, noun);
        ResultRows result_rows;
        std::ranges::transform(rows, std::back_inserter(result_rows.subjects), &Row::subject);
        const auto texts = [&](bool is_wanted, const char* name, const char* title,
                               const std::function<std::string(const Row&)>& text,
                               ColumnRole role = ColumnRole::value) {
            std::vector<std::string> all(rows.size());
            std::ranges::transform(rows, all.begin(), text);
            if (is_wanted) {
                result_rows.columns.push_back(text_column(name, title, all, role));
            }
        };
        const auto numbers = [&](bool is_wanted, const std::string& name, const std::string& title,
                                 int decimals, const std::function<double(const Outcome&)>& value,
                                 ColumnRole role = ColumnRole::value) {
            ResultColumn column{name, title, decimals, {}, {}, role};
            std::ranges::transform(rows, std::back_inserter(column.numbers), [&](const Row& row) {
                return row.is_measured() ? static_cast<float>(value(row.outcome)) : no_value;
            });
            if (is_wanted) {
                result_rows.columns.push_back(column);
            }
        };
        const auto measured = [&](bool is_wanted, const char* part, const char* title,
                                  const std::function<double(const Outcome&)>& value) {
            numbers(is_wanted, fmt::format("{}{}{}", naming_.stem, part, naming_.suffix),
                    fmt::format("{} ({})", title, naming_.unit), naming_.decimals, value);
        };
        const bool has_times = rule_.measure == Measure::sun_hours && compares_;
        const bool is_judged =
            std::ranges::any_of(rows, [](const Row& row) { return row.outcome.verdict != Verdict::none; });
        texts(true, "label", "Name", &Row::label);
        texts(noun == "building", "surface", "Surface", [](const Row& row) { return name_of(row.surface); });
        texts(rule_.measure == Measure::sun_hours, "date", "Day", &Row::date, ColumnRole::date);
        numbers(true, "measured_area_m2", "Area (m²)", 0, &Outcome::area_m2);
        measured(compares_, "_before", "Before",
                 [](const Outcome& one) { return one.mean.of(Scenario::before); });
        measured(true, compares_ ? "_after" : "", compares_ ? "After" : "Mean",
                 [](const Outcome& one) { return one.mean.of(Scenario::after); });
        measured(compares_, "_loss", "Loss", [](const Outcome& one) {
            return one.mean.of(Scenario::before) - one.mean.of(Scenario::after);
        });
        measured(compares_, "_most_loss", "Worst loss", &Outcome::most_loss);
        numbers(compares_, "losing_area_m2", "", 0, &Outcome::losing_m2, ColumnRole::affected_area);
        texts(has_times, "shadow_arrives", "",
              [](const Row& row) { return intervals_text(row.outcome.new_shadow).substr(0, 5); });
        texts(has_times, "shadow_leaves", "", [](const Row& row) {
            return row.outcome.new_shadow.empty() ? ""
                                                  : time_text(std::round(row.outcome.new_shadow.back().y));
        });
        texts(has_times, "new_shadow", "New shadow",
              [](const Row& row) { return intervals_text(row.outcome.new_shadow); });
        numbers(has_times, "new_shadow_hours", "For (h)", 2, [](const Outcome& one) {
            return std::accumulate(
                one.new_shadow.begin(), one.new_shadow.end(), 0.0,
                [](double sum, SunInterval interval) { return sum + (interval.y - interval.x) / 60; });
        });
        numbers(is_judged && compares_, "meeting_before_pct", "Met before (%)", 1,
                [](const Outcome& one) { return 100 * one.meeting.of(Scenario::before); });
        numbers(is_judged, compares_ ? "meeting_after_pct" : "meeting_pct",
                compares_ ? "Met after (%)" : "Met (%)", 1,
                [](const Outcome& one) { return 100 * one.meeting.of(Scenario::after); });
        texts(
            is_judged, "verdict", "Verdict", [](const Row& row) { return name_of(row.outcome.verdict); },
            ColumnRole::verdict);
        const bool has_winter = rule_.measure == Measure::probable_sun;
        measured(has_winter && compares_, "_winter_before", "In winter, before",
                 [](const Outcome& one) { return one.winter_mean.of(Scenario::before); });
        measured(has_winter, compares_ ? "_winter_after" : "_winter",
                 compares_ ? "In winter, after" : "In winter",
                 [](const Outcome& one) { return one.winter_mean.of(Scenario::after); });
        return result_rows;
    }

    const StudyContext& context_;
    const Rule& rule_;
    RuleEvaluator evaluator_;
    Naming naming_;
    bool compares_;
    StudyResult& result_;
};

}  // namespace

void tabulate_impact(const StudyContext& context, const Rule& rule,
                     const std::shared_ptr<const std::vector<Comparison>>& comparisons, bool compares,
                     StudyResult& result) {
    Tabulator tabulator(context, rule, compares, result);
    for (const Comparison& comparison : *comparisons) {
        tabulator.add_sensor_columns({comparisons, &comparison}, comparisons->size() > 1);
    }
    tabulator.add_result_rows(*comparisons);
    const bool is_of_spaces =
        rule.applies_to == Receptor::spaces && !rule.title.empty() && !result.spaces.subjects.empty();
    result.main_table = is_of_spaces                        ? ResultTable::spaces
                        : result.buildings.subjects.empty() ? ResultTable::sensors
                                                            : ResultTable::buildings;
}

}  // namespace sunfield
