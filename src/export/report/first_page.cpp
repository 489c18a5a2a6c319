#include "export/report/first_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.h"
#include "site/building_names.h"

namespace sunfield {
namespace {

using Style = TextBlock::Style;

bool is_doubted(const ResultTable& table, std::size_t row) {
    const ResultColumn* doubts = table.with_role(ColumnRole::doubt);
    return doubts != nullptr && !doubts->at(row).empty();
}

/// A part of the proposal has only the scenario "after".
bool is_of_proposal(const ResultRow& row) {
    return !row.position.scenario.empty();
}

/// Returns the first row of each place that fails, among the neighbours or in the proposal.
std::vector<std::size_t> failing_rows(const ResultTable& table, bool of_proposal) {
    std::set<std::string_view> seen;
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (table.rows[i].is_urgent && is_of_proposal(table.rows[i]) == of_proposal &&
            seen.insert(table.rows[i].name).second) {
            rows.push_back(i);
        }
    }
    return rows;
}

std::size_t judged_neighbours(const ResultTable& table) {
    std::set<std::string_view> names;
    for (const ResultRow& row : table.rows) {
        if (!is_of_proposal(row)) {
            names.insert(row.name);
        }
    }
    return names.size();
}

bool has_guessed_height(const Site& site) {
    return std::ranges::any_of(site.buildings, [](const Building& building) {
        return building.phase == Phase::proposed && building.height_is_guess;
    });
}

void add_options(const StudyRuns& runs, ReportDocument& document) {
    TableBlock table{{{runs.front().option.empty() ? "" : "Option"},
                      {"Height (m)", true},
                      {"Floor area (m²)", true},
                      {"Buildings"}},
                     {}};
    const std::vector<std::span<const StudyRun>> rules = by_rule(runs);
    for (const StudyRun& run : rules.front()) {
        const BuildingSummary& buildings = run.loaded->summary.buildings;
        if (run.loaded->has_proposal()) {
            table.rows.push_back({{.text = run.option.empty() ? "Proposal" : run.option, .is_bold = true},
                                  {fmt::format("{:.1f}{}", buildings.proposal_height_m,
                                               has_guessed_height(run.loaded->site) ? " (guessed)" : ""),
                                   true},
                                  {grouped(10 * std::lround(buildings.proposal_floor_area_m2 / 10)), true},
                                  {describe_proposal(run.loaded->site)}});
        }
    }
    for (const std::span<const StudyRun> rule : rules) {
        if (rule.front().result->report.pass_mark.empty() || table.rows.size() != rule.size()) {
            continue;
        }
        table.headings.push_back({rules.size() > 1 ? rule.front().rule : "Newly failing", true});
        for (std::size_t i = 0; i < rule.size(); ++i) {
            const ResultTable& places = rule[i].result->table(SubjectKind::place);
            table.rows[i].push_back({fmt::format("{} of {}", failing_rows(places, false).size(),
                                                 grouped(judged_neighbours(places))),
                                     true});
        }
    }
    if (!table.rows.empty()) {
        document.blocks.emplace_back(std::move(table));
        if (rules.size() > 1) {
            document.add(Style::aside,
                         "Under each rule are the buildings or open spaces that newly fail, out of those "
                         "that it judges.");
        }
    }
}

/// Returns the sentences for a run in which nothing fails, which name the place that comes off worst.
std::string nothing_fails(const ResultTable& table, bool compares) {
    if (table.rows.empty()) {
        return "The rule found nothing to judge here.";
    }
    std::string text = fmt::format("Of {} judged, none {}fails.", counted(judged_neighbours(table), "place"),
                                   compares ? "newly " : "");
    std::vector<float> losses(table.rows.size());
    std::ranges::transform(table.column("before").numbers, table.column("after").numbers, losses.begin(),
                           [](float before, float after) { return std::fmax(before - after, 0.F); });
    if (const auto most = std::ranges::max_element(losses); *most >= 0.1F) {
        const std::size_t row = most - losses.begin();
        text += fmt::format(" {} changes most. {}", table.rows[row].name,
                            table.with_role(ColumnRole::finding)->at(row));
    }
    return text;
}

/// Returns how many of each run's failing places the first page has room to give in full.
std::size_t room_for_failures(const StudyRuns& runs) {
    constexpr std::size_t letters_in_line = 100;
    constexpr std::size_t lines_on_page = 50;
    std::size_t lines = 3 * by_rule(runs).size() + 2 * runs.size();
    std::size_t most = 0;
    for (; lines <= lines_on_page && most < lines_on_page; ++most) {
        for (const StudyRun& run : runs) {
            const ResultTable& table = run.result->table(SubjectKind::place);
            if (const std::vector<std::size_t> rows = failing_rows(table, false); most < rows.size()) {
                lines += 1 + table.column("finding").at(rows[most]).size() / letters_in_line;
            }
        }
    }
    return std::max<std::size_t>(most, 2) - 1;
}

/// Adds the first rows of a table that has a ranking, such as the buildings with the largest yield.
void add_leaders(const StudyRun& run, ReportDocument& document) {
    constexpr std::size_t most_leaders = 10;
    const ResultTable& table = run.result->table(SubjectKind::building);
    if (table.with_role(ColumnRole::rank) != nullptr && table.rows.size() > most_leaders) {
        add_table(table, run.option.empty() ? "" : run.option + ": ", {}, most_leaders, document);
        document.blocks.back() =
            TextBlock{Style::aside,
                      fmt::format("These are the first {}. The full table follows the plans.", most_leaders)};
    }
}

/// Adds the rows of one run: its worst places in full, and the others by name.
void add_failures(const StudyRun& run, const PlaceNumbers& numbers, std::size_t most_in_full,
                  TableBlock& block) {
    const ResultTable& table = run.result->table(SubjectKind::place);
    const ResultColumn* findings = table.with_role(ColumnRole::finding);
    const std::size_t first = block.rows.size();
    const auto add = [&](const std::string& place, const std::string& finding) {
        block.rows.push_back(
            {{.text = block.rows.size() == first ? run.option : "", .is_bold = true}, {place}, {finding}});
    };
    const auto name_of = [&](std::size_t row) {
        const bool is_unmarked =
            is_of_proposal(table.rows[row]) && !table.rows[row].name.starts_with("Proposed");
        const std::string where = table.column("whereabouts").at(row);
        return fmt::format("{}{} [{}]{}", table.rows[row].name,
                           is_unmarked                ? " (proposed)"
                           : where.starts_with("by ") ? " " + where
                                                      : "",
                           numbers.at(table.rows[row].name), is_doubted(table, row) ? " †" : "");
    };
    const auto finding_of = [&](std::size_t row) {
        const ResultColumn* days = table.with_role(ColumnRole::date);
        return (days != nullptr && !days->is_detail ? days->at(row) + ": " : "") + findings->at(row);
    };
    const std::vector<std::size_t> failing = failing_rows(table, false);
    const std::size_t in_full = failing.size() <= most_in_full + 1 ? failing.size() : most_in_full;
    if (failing.empty()) {
        add("None", nothing_fails(table, run.loaded->has_proposal()));
    }
    std::ranges::for_each(std::span(failing).first(in_full),
                          [&](std::size_t row) { add(name_of(row), finding_of(row)); });
    const auto add_names = [&](const std::string& title, std::span<const std::size_t> rows) {
        constexpr std::size_t most_named = 5;
        std::vector<std::string> names;
        std::ranges::transform(rows.first(std::min(rows.size(), most_named)), std::back_inserter(names),
                               name_of);
        add(title,
            join(names) +
                (rows.size() > most_named ? fmt::format(", and {} others.", rows.size() - most_named) : "."));
    };
    if (failing.size() > in_full) {
        add_names(fmt::format("{} more", failing.size() - in_full), std::span(failing).subspan(in_full));
    }
    if (const std::vector<std::size_t> own = failing_rows(table, true); own.size() == 1) {
        add(name_of(own.front()), finding_of(own.front()));
    } else if (!own.empty()) {
        add_names("In the proposal", own);
    }
}

/// Adds the headlines, with the same finding of each option together, and then the caveats.
void add_headlines(std::span<const StudyRun> runs, ReportDocument& document) {
    std::multimap<std::size_t, std::string> findings;
    std::set<std::string_view> seen;
    for (const StudyRun& run : runs) {
        const ReportText& report = run.result->report;
        std::size_t count = 0;
        for (const std::string& headline : report.headlines) {
            const bool is_caveat = std::ranges::count(report.caveats, headline) > 0;
            count += is_caveat ? 0 : 1;
            if (!is_caveat && seen.insert(headline).second) {
                const std::string scope = scope_of(runs, [&](const StudyRun& one) {
                    return std::ranges::count(one.result->report.headlines, headline) > 0;
                });
                findings.emplace(count, scope.empty() ? headline : fmt::format("{}: {}", scope, headline));
            }
        }
    }
    std::ranges::for_each(findings, [&](const auto& one) { document.add(Style::bullet, one.second); });
    std::ranges::for_each(once_each(runs, &ReportText::caveats),
                          [&](const std::string& text) { document.add(Style::aside, text); });
}

/// Adds the open spaces that lose light, with the figures and times of each, for a rule that has no pass
/// mark.
void add_shaded_spaces(const StudyRun& run, ReportDocument& document) {
    constexpr std::size_t most_rows = 12;
    ResultTable table = run.result->table(SubjectKind::space);
    if (const ResultColumn* losing = table.with_role(ColumnRole::affected_area)) {
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            table.rows[row].is_detail = !(losing->numbers[row] > 0);
        }
        table.heading = "Open spaces in new shadow";
        add_table(table, run.option.empty() ? "" : run.option + ": ", {}, most_rows, document);
    }
}

/// Says how many verdicts rest on a guess.
void add_doubts(const StudyRuns& runs, bool has_numbers, ReportDocument& document) {
    std::set<std::string_view> failing;
    std::set<std::string_view> others;
    for (const StudyRun& run : runs) {
        const ResultTable& table = run.result->table(SubjectKind::place);
        for (std::size_t i = 0; i < table.rows.size(); ++i) {
            if (is_doubted(table, i)) {
                (table.rows[i].is_urgent ? failing : others).insert(table.rows[i].name);
            }
        }
    }
    std::vector<std::string> sentences;
    if (has_numbers) {
        sentences.emplace_back("Numbers in brackets are those of the key plan.");
    }
    if (!failing.empty()) {
        sentences.emplace_back(
            "† This verdict would turn with another plausible height for the buildings whose height is "
            "guessed.");
    }
    if (!others.empty()) {
        sentences.push_back(fmt::format("Other plausible heights would make {} fail where {} not now.",
                                        counted(others.size(), "place"),
                                        others.size() == 1 ? "it does" : "they do"));
    }
    if (std::ranges::any_of(runs, [](const StudyRun& run) {
            return std::ranges::any_of(run.result->sensors, &Sensor::is_window);
        })) {
        sentences.emplace_back(
            "Windows and dwellings are assumed, not surveyed, and every building is taken to be lived in.");
    }
    document.add(Style::aside, join(sentences, " "));
}

}  // namespace

NumberedPlaces number_places(const StudyRuns& runs) {
    NumberedPlaces numbered;
    for (const bool wants_harm : {true, false}) {
        for (const StudyRun& run : runs) {
            const ResultTable& table = run.result->table(SubjectKind::place);
            for (std::size_t i = 0; i < table.rows.size(); ++i) {
                const bool is_wanted = wants_harm ? table.rows[i].is_urgent : is_doubted(table, i);
                if (is_wanted &&
                    numbered.numbers.try_emplace(table.rows[i].name, numbered.places.size() + 1).second) {
                    numbered.places.push_back({numbered.places.size() + 1, table.outlines[i], wants_harm});
                }
            }
        }
    }
    return numbered;
}

std::vector<std::span<const StudyRun>> by_rule(const StudyRuns& runs) {
    std::vector<std::span<const StudyRun>> groups;
    for (auto first = runs.begin(); first != runs.end();) {
        const auto end =
            std::find_if(first, runs.end(), [&](const StudyRun& run) { return run.rule != first->rule; });
        groups.emplace_back(std::exchange(first, end), end);
    }
    return groups;
}

std::vector<std::string> once_each(std::span<const StudyRun> runs,
                                   std::vector<std::string> ReportText::*list) {
    std::vector<std::string> seen;
    std::vector<std::string> texts;
    for (const StudyRun& run : runs) {
        for (const std::string& text : run.result->report.*list) {
            if (std::ranges::count(seen, text) > 0) {
                continue;
            }
            seen.push_back(text);
            const std::string scope = scope_of(runs, [&](const StudyRun& one) {
                return std::ranges::count(one.result->report.*list, text) > 0;
            });
            texts.push_back(scope.empty() ? text : fmt::format("{}: {}", scope, text));
        }
    }
    return texts;
}

std::string scope_of(std::span<const StudyRun> runs, const std::function<bool(const StudyRun&)>& holds) {
    std::vector<std::string> parts;
    for (const auto member : {&StudyRun::option, &StudyRun::rule}) {
        std::set<std::string> all;
        std::set<std::string> some;
        for (const StudyRun& run : runs) {
            all.insert(run.*member);
            if (holds(run)) {
                some.insert(run.*member);
            }
        }
        if (some != all) {
            parts.push_back(join({some.begin(), some.end()}));
        }
    }
    return join(parts, "; ");
}

void add_first_page(const StudyRuns& runs, const PlaceNumbers& numbers, ReportDocument& document) {
    const std::size_t most_in_full = room_for_failures(runs);
    const bool is_judged =
        std::ranges::any_of(runs, [](const StudyRun& run) { return !run.result->report.pass_mark.empty(); });
    document.add(Style::heading, !is_judged                           ? "Findings"
                                 : runs.back().loaded->has_proposal() ? "What newly fails"
                                                                      : "What fails");
    add_options(runs, document);
    for (const std::span<const StudyRun> rule : by_rule(runs)) {
        const ReportText& report = rule.front().result->report;
        if (!report.rule.empty()) {
            document.add(Style::subheading,
                         report.rule + (rule.front().rule.empty() ? "" : " (" + rule.front().rule + ")"));
        }
        if (report.pass_mark.empty()) {
            std::ranges::for_each(rule, [&](const StudyRun& run) { add_shaded_spaces(run, document); });
            add_headlines(rule, document);
            std::ranges::for_each(report.thresholds,
                                  [&](const std::string& text) { document.add(Style::aside, text); });
            add_leaders(rule.front(), document);
            continue;
        }
        document.add(Style::aside, report.pass_mark);
        TableBlock block;
        for (const StudyRun& run : rule) {
            add_failures(run, numbers, most_in_full, block);
        }
        for (std::vector<TableCell>& row : block.rows) {
            row.erase(row.begin(), row.begin() + (rule.front().option.empty() ? 1 : 0));
        }
        document.blocks.emplace_back(std::move(block));
        std::ranges::for_each(once_each(rule, &ReportText::omissions),
                              [&](const std::string& text) { document.add(Style::aside, text); });
    }
    if (is_judged) {
        add_doubts(runs, !numbers.empty(), document);
    }
}

}  // namespace sunfield
