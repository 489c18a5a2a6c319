#include "export/results/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "export/text_encoding.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

constexpr std::size_t most_rows = 150;

/// Fills the named fields of an embedded template. The arguments must already be HTML.
std::string filled(std::string_view name, const auto&... arguments) {
    return fmt::format(fmt::runtime(report_source(name)), arguments...);
}

/// Returns an element around some HTML. `style` is its class in the style sheet, if it has one.
std::string around(std::string_view tag, const std::string& html, std::string_view style = "") {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, style.empty() ? "" : fmt::format(R"( class="{}")", style),
                       html);
}

/// Returns an element that shows a text as it is.
std::string element(std::string_view tag, const std::string& text, std::string_view style = "") {
    return around(tag, as_html(text), style);
}

std::string elements(std::string_view tag, const std::vector<std::string>& texts) {
    std::string html;
    for (const std::string& text : texts) {
        html += element(tag, text) + '\n';
    }
    return html;
}

bool is_numeric(const ResultColumn& column) {
    return column.type() == ColumnType::scalar || column.type() == ColumnType::vector;
}

std::string cell_of(const ResultColumn& column, std::size_t row) {
    const std::string text = column.at(row);
    if (is_numeric(column)) {
        const bool is_large = column.decimals == 0 && column.number(row) >= 1000;
        return element("td", is_large ? grouped(std::lround(column.number(row))) : text, "number");
    }
    if (column.role == ColumnRole::verdict) {
        return element("td", text, split(text, " ,").front());
    }
    return element("td", text, column.role == ColumnRole::date ? "day" : "");
}

std::string bar_of(const std::vector<float>& values, std::size_t row) {
    return fmt::format(R"(<td><span class="bar" style="width: {:.1f}%"></span></td>)",
                       100 * values[row] / std::max(std::ranges::max(values), 1e-9F));
}

/// One table of the report.
struct PrintedTable {
    std::string heading;
    std::vector<const ResultColumn*> columns;
    std::vector<std::size_t> rows;
    bool has_bars = false;  ///< Whether the last column is also drawn as a bar chart.
};

void add_table(const PrintedTable& printed, std::string& html) {
    if (printed.rows.empty() || printed.columns.empty()) {
        return;
    }
    std::string headings;
    for (const ResultColumn* column : printed.columns) {
        headings += element("th", column->heading(), is_numeric(*column) ? "number" : "");
    }
    headings += printed.has_bars ? element("th", "", "bars") : "";
    std::string rows;
    for (const std::size_t row : std::span(printed.rows).first(std::min(printed.rows.size(), most_rows))) {
        std::string cells;
        for (const ResultColumn* column : printed.columns) {
            cells += cell_of(*column, row);
        }
        rows +=
            around("tr", printed.has_bars ? cells + bar_of(printed.columns.back()->numbers, row) : cells) +
            '\n';
    }
    html += filled("report_table.html", fmt::arg("heading", as_html(printed.heading)),
                   fmt::arg("headings", headings), fmt::arg("rows", rows));
    if (printed.rows.size() > most_rows) {
        html += element("p",
                        fmt::format("These are the first {} of {} rows. A .csv or .gpkg has them all.",
                                    most_rows, grouped(printed.rows.size())),
                        "aside");
    }
}

std::vector<const ResultColumn*> without_details(const std::vector<ResultColumn>& columns) {
    std::vector<const ResultColumn*> kept;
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
    if (const ResultColumn* affected = table.with_role(ColumnRole::affected_area);
        affected != nullptr && table.kind != SubjectKind::space) {
        std::erase_if(rows, [&](std::size_t row) {
            return affected->numbers[row] == 0 && is_blank(ColumnRole::note, row) &&
                   is_blank(ColumnRole::verdict, row);
        });
    }
    if (const ResultColumn* rank = table.with_role(ColumnRole::rank)) {
        std::ranges::stable_sort(rows, std::greater(),
                                 [&](std::size_t row) { return std::fmax(rank->numbers[row], -1.F); });
    }
    return rows;
}

void add_points(const StudyResult& result, const StudyInputs& study_inputs, std::string& tables) {
    const ResultColumn names{.name = "label", .label = "Point", .text = [&](std::size_t sensor) {
                                 return point_name(study_inputs, result.sensors[sensor].index);
                             }};
    std::vector<const ResultColumn*> columns = without_details(result.columns);
    std::erase_if(columns,
                  [](const ResultColumn* column) { return column->text && column->at(0).size() > 200; });
    columns.insert(columns.begin(), &names);
    add_table(
        {std::string(words_for(SubjectKind::sensor).heading), columns, first_rows(result.sensors.size())},
        tables);
}

void add_subjects(const ResultTable& table, std::string& tables) {
    const ResultColumn names{
        .name = "label", .label = "Name", .text = [&](std::size_t row) { return table.rows[row].name; }};
    PrintedTable printed{table.heading.empty() ? std::string(words_for(table.kind).heading) : table.heading,
                         without_details(table.columns), rows_worth_reading(table)};
    if (table.has_name_column()) {
        printed.columns.insert(printed.columns.begin(), &names);
    }
    printed.has_bars = table.kind == SubjectKind::site && printed.rows.size() > 1 &&
                       !printed.columns.empty() && printed.columns.back()->type() == ColumnType::scalar;
    add_table(printed, tables);
}

/// Returns the tables in the order in which they are read: the short ones first.
std::string tables_of(const StudyResult& result, const StudyInputs& study_inputs) {
    std::string tables;
    add_subjects(result.table(SubjectKind::space), tables);
    if (result.is_of_points) {
        add_points(result, study_inputs, tables);
    }
    for (const SubjectKind kind : {SubjectKind::site, SubjectKind::shadow, SubjectKind::building,
                                   SubjectKind::roof, SubjectKind::window}) {
        add_subjects(result.table(kind), tables);
    }
    return tables;
}

}  // namespace

std::string report_html(const ReportSource& source) {
    const ReportText& report = source.result.report;
    const CaptionSettings& caption = source.settings.caption;
    std::string figures;
    for (const Figure& figure : source.figures) {
        figures += filled("report_figure.html", fmt::arg("caption", as_html(figure.caption)),
                          fmt::arg("type", figure.type), fmt::arg("bytes", base64(figure.bytes)));
    }
    std::string parameters;
    for (const Assignment& parameter : Assignments{{"Inputs", join(source.inputs)}} + report.parameters) {
        parameters += around("tr", element("th", parameter.key) + element("td", parameter.value)) + '\n';
    }
    std::vector<std::string> credits = source.loaded.summary.credits;
    credits.insert(credits.end(), {caption.credit, "Computed by Sunfield " + source.version});
    std::erase(credits, "");
    const std::string headlines =
        report.headlines.empty() ? "" : around("ul", elements("li", report.headlines), "findings");
    const std::string warnings =
        source.warnings.empty() ? ""
                                : element("h2", "Warnings") + around("ul", elements("li", source.warnings));
    return filled(
        "report.html", fmt::arg("title", as_html(caption.title.empty() ? report.title : caption.title)),
        fmt::arg("style", report_source("report.css")),
        fmt::arg("subtitle", as_html((caption.title.empty() ? "" : report.title + ". ") + report.occasion)),
        fmt::arg("headlines", headlines), fmt::arg("figures", figures),
        fmt::arg("tables", tables_of(source.result, source.loaded.site.study_inputs)),
        fmt::arg("warnings", warnings), fmt::arg("method", elements("p", report.method)),
        fmt::arg("parameters", parameters), fmt::arg("credits", as_html(join(credits, ". "))));
}

}  // namespace sunfield
