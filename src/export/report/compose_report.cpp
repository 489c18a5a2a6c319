#include "export/report/compose_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.h"
#include "document/logo_file.h"
#include "export/report/elevation_drawings.h"
#include "export/report/first_page.h"
#include "export/report/for_readers.h"
#include "export/report/sheet_drawing.h"

namespace sunfield {
namespace {

using Style = TextBlock::Style;

void append(std::ranges::range auto&& blocks, ReportDocument& document) {
    std::ranges::move(blocks, std::back_inserter(document.blocks));
}

std::string prefix_of(const StudyRun& run) {
    return run.option.empty() ? "" : run.option + ": ";
}

std::string joined(std::vector<std::string> parts, std::string_view separator) {
    std::erase(parts, "");
    return join(parts, separator);
}

ReportDocument start_study_document(const ReportSource& source) {
    const StudyRun& last = source.runs.back();
    const ReportText& report = last.result->report;
    ReportDocument document = start_document(report.title, last.rule.empty() ? report.occasion : "",
                                             last.loaded->summary.credits, source.version, source.settings);
    if (std::ranges::any_of(source.runs, [](const StudyRun& run) {
            return std::ranges::any_of(run.loaded->site.buildings, &Building::is_invented);
        })) {
        document.subtitle =
            joined({document.subtitle, "A growth scenario with invented buildings, not a forecast"}, ". ");
    }
    return document;
}

void add_elevations(const StudyRun& run, const PlaceNumbers& numbers, ReportDocument& document) {
    constexpr std::size_t most_elevations = 120;
    const std::vector<Elevation>& elevations = run.result->elevations;
    const ResultColumn* verdicts = run.result->table(SubjectKind::window).with_role(ColumnRole::verdict);
    if (elevations.empty() || verdicts == nullptr) {
        return;
    }
    document.add(Style::subheading, prefix_of(run) + "Elevations of the affected facades");
    document.add(
        Style::aside,
        "Each wall is seen from outside, with its floors on the left. A number in a window is the one that "
        "it has in the schedule, or for the proposal in the data files. A grey window is not judged.");
    document.blocks.emplace_back(key_drawing(verdicts->classes));
    append(elevation_drawings(std::span(elevations).first(std::min(elevations.size(), most_elevations)),
                              numbers),
           document);
    if (elevations.size() > most_elevations) {
        document.add(Style::aside, fmt::format("These are the {} worst of {} affected facades.",
                                               most_elevations, grouped(elevations.size())));
    }
}

void add_tables(const StudyRun& run, const PlaceNumbers& numbers, std::size_t most_rows,
                ReportDocument& document) {
    const StudyResult& result = *run.result;
    const auto add = [&](std::initializer_list<SubjectKind> kinds) {
        for (const SubjectKind kind : kinds) {
            add_table(result.table(kind), prefix_of(run), numbers, most_rows, document);
        }
    };
    add({SubjectKind::space});
    if (result.is_of_points && result.table(SubjectKind::window).rows.empty()) {
        add_points(result, run.loaded->site.study_inputs, prefix_of(run), most_rows, document);
    }
    add({SubjectKind::site, SubjectKind::shadow, SubjectKind::building, SubjectKind::roof,
         SubjectKind::dwelling, SubjectKind::room, SubjectKind::window, SubjectKind::direction,
         SubjectKind::material, SubjectKind::hour});
}

/// Adds each figure of the first run, and after it those of the other runs that differ from it.
void add_figures(std::span<const StudyRun> runs, ReportDocument& document) {
    for (std::size_t index = 0; index < runs.front().result->figures.size(); ++index) {
        const ResultFigure& first = runs.front().result->figures[index];
        const auto differs = [&](const StudyRun& run) {
            return index < run.result->figures.size() && run.result->figures[index] != first;
        };
        const bool is_shared = std::ranges::none_of(runs, differs);
        for (const StudyRun& run : runs) {
            if (&run == runs.data() || differs(run)) {
                document.blocks.emplace_back(
                    figure_drawing(run.result->figures[index], is_shared ? "" : prefix_of(run)));
            }
        }
    }
}

void add_rule(std::span<const StudyRun> runs, const ReportSource& source, const PlaceNumbers& numbers,
              ReportDocument& document) {
    const ReportText& report = runs.front().result->report;
    document.add(Style::chapter, report.rule.empty() ? "Results" : report.rule);
    if (!report.pass_mark.empty()) {
        document.add(Style::body, report.pass_mark);
        document.blocks.emplace_back(verdict_counts(runs));
        for (const std::string& caveat : once_each(runs, &ReportText::caveats)) {
            document.add(Style::aside, caveat);
        }
    }
    for (const std::string& sentence : report.thresholds) {
        document.add(Style::body, sentence);
    }
    append(map_drawings(runs, numbers, source.settings.proposal.color), document);
    add_figures(runs, document);
    for (const StudyRun& run : runs) {
        add_table(run.result->table(SubjectKind::place), prefix_of(run), numbers, source.most_rows, document);
    }
    for (const StudyRun& run : runs) {
        add_elevations(run, numbers, document);
        add_tables(run, numbers, source.most_rows, document);
    }
}

void add_guesses(const StudyRuns& runs, ReportDocument& document) {
    constexpr std::size_t most_named = 600;
    constexpr std::size_t across = 3;
    std::set<std::string_view> seen;
    std::vector<std::string> names;
    for (const StudyRun& run : runs) {
        for (const auto& [name, height_m] : run.result->guesses) {
            if (seen.insert(name).second) {
                names.push_back(fmt::format("{}: {:.0f} m", name, height_m));
            }
        }
    }
    if (names.empty()) {
        return;
    }
    document.add(Style::heading, "Guessed heights");
    document.add(
        Style::body,
        fmt::format("The data has no height for {} near the places that fail, or that could. A survey of "
                    "these would settle the doubtful verdicts.{}",
                    counted(names.size(), "building"),
                    names.size() > most_named ? fmt::format(" The first {} are listed.", most_named) : ""));
    names.resize((std::min(names.size(), most_named) + across - 1) / across * across);
    TableBlock table;
    for (std::size_t i = 0; i < names.size(); ++i) {
        (i % across == 0 ? table.rows.emplace_back() : table.rows.back()).push_back({names[i]});
    }
    document.blocks.emplace_back(std::move(table));
}

/// Lists each parameter once if all the runs agree on it, and otherwise with the runs that each value is for.
TableBlock parameters_of(const ReportSource& source) {
    std::vector<std::string> files(source.inputs.size());
    std::ranges::transform(source.inputs, files.begin(),
                           [](const std::filesystem::path& path) { return path.filename().string(); });
    TableBlock table{{}, {{{"Inputs"}, {join(files)}}}};
    std::vector<Assignment> listed;
    for (const StudyRun& run : source.runs) {
        for (const Assignment& parameter : run.result->report.parameters) {
            if (std::ranges::count(listed, parameter) > 0) {
                continue;
            }
            listed.push_back(parameter);
            const std::string scope = scope_of(source.runs, [&](const StudyRun& other) {
                return std::ranges::count(other.result->report.parameters, parameter) > 0;
            });
            table.rows.push_back(
                {{parameter.key + (scope.empty() ? "" : " (" + scope + ")")}, {parameter.value}});
        }
    }
    return table;
}

void add_basis(const ReportSource& source, ReportDocument& document) {
    document.add(Style::chapter, "Method");
    std::set<std::string> seen;
    for (const StudyRun& run : source.runs) {
        for (const std::string& paragraph : run.result->report.method) {
            if (seen.insert(paragraph).second) {
                document.add(Style::body, paragraph);
            }
        }
    }
    add_guesses(source.runs, document);
    bool has_heading = false;
    for (const std::string& warning : source.warnings) {
        if (const std::string text = for_readers(warning, source.inputs);
            !text.empty() && seen.insert(text).second) {
            if (!std::exchange(has_heading, true)) {
                document.add(Style::heading, "Warnings");
            }
            document.add(Style::bullet, text);
        }
    }
    document.add(Style::heading, "Parameters");
    document.blocks.emplace_back(parameters_of(source));
}

}  // namespace

ReportDocument start_document(const std::string& subject, const std::string& occasion,
                              std::vector<std::string> credits, std::string_view version,
                              const Settings& settings) {
    const ReportSettings& issue = settings.report;
    const std::string& own_title = settings.caption.title;
    const std::string title = own_title.empty() ? subject : own_title;
    credits.insert(credits.end(), {settings.caption.credit, fmt::format("Computed by Sunfield {}", version)});
    ReportDocument document{
        .title = issue.project.empty() ? title : issue.project,
        .subtitle =
            joined({issue.project.empty() ? "" : title, own_title.empty() ? "" : subject, occasion}, ". "),
        .issue =
            joined({issue.number.empty() ? "" : "No. " + issue.number,
                    issue.revision.empty() ? "" : "Revision " + issue.revision, issue.author, issue.date},
                   " · "),
        .logo = std::nullopt,
        .footer = joined(credits, ". ") + ".",
        .font = settings.caption.font,
        .blocks = {}};
    if (!issue.logo.path.empty()) {
        document.logo = read_logo(issue.logo.path);
    }
    return document;
}

ReportDocument compose_report(ReportSource source) {
    const StudyRuns& runs = source.runs;
    ReportDocument document = start_study_document(source);
    NumberedPlaces numbered = number_places(runs);
    add_first_page(runs, numbered.numbers, document);
    for (const std::string& warning : once_each(runs, &ReportText::warnings)) {
        if (const std::string text = for_readers(warning, source.inputs); !text.empty()) {
            document.add(Style::aside, "Note: " + text);
        }
    }
    if (const std::optional<ShadowSheets>& sheets = runs.front().result->sheets) {
        for (Painter& page : sheet_pages(runs, source.settings)) {
            document.blocks.emplace_back(
                DrawingBlock{sheets->layout.paper, std::move(page), "This sheet is to scale only as a PDF."});
        }
    } else {
        if (!numbered.places.empty() || runs.back().loaded->has_proposal()) {
            document.add(Style::chapter, "Key plan");
            document.blocks.emplace_back(
                key_plan(runs, std::move(numbered.places), source.settings.proposal.color));
            append(option_plans(by_rule(runs).front(), source.settings.proposal.color), document);
        }
        if (!source.photos.empty()) {
            document.add(Style::heading, "Views");
            append(source.photos, document);
        }
        for (const std::span<const StudyRun> rule : by_rule(runs)) {
            add_rule(rule, source, numbered.numbers, document);
        }
    }
    add_basis(source, document);
    return document;
}

}  // namespace sunfield
