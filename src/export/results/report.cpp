#include "export/results/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "export/text_encoding.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_rows = 150;

constexpr const char* style = R"(
body { max-width: 1040px; margin: 40px auto; padding: 0 20px; color: #1e242c; font: 15px/1.5 Inter, system-ui, sans-serif; }
h1 { margin: 0; font-size: 30px; letter-spacing: -0.01em; }
h2 { margin: 34px 0 10px; padding-top: 10px; border-top: 1.5px solid; font-size: 18px; break-after: avoid; }
header p, figcaption, footer, .aside { margin: 4px 0; color: #5b6470; }
figcaption, footer, .aside { font-size: 13px; }
figure { margin: 20px 0; break-inside: avoid; }
img { display: block; width: 100%; }
ul { padding-left: 20px; }
.findings { padding: 14px 18px 14px 36px; background: #f5f3ee; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px 4px 0; border-bottom: 1px solid #dfe2e6; text-align: left; vertical-align: top; }
thead th { border-bottom-color: #1e242c; vertical-align: bottom; }
tbody th { width: 24%; color: #5b6470; font-weight: 400; }
td:first-child, th + td, li, h1 { overflow-wrap: anywhere; }
td:first-child { min-width: 7em; }
tr { break-inside: avoid; }
.number { padding-right: 16px; text-align: right; }
.day { white-space: nowrap; }
.passes { color: #1d7a36; }
.fails { color: #9a5b00; }
.newly { color: #c2181f; font-weight: 700; }
.bar { display: inline-block; height: 9px; background: #f2a53a; }
footer { margin-top: 30px; }
@page { margin: 16mm; }
@media print { body { margin: 0; padding: 0; font-size: 10pt; print-color-adjust: exact; } table { font-size: 7.5pt; } .wide { overflow: visible; } }
)";

std::string element(std::string_view tag, const std::string& text, std::string_view kind = "") {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, kind.empty() ? "" : fmt::format(" class=\"{}\"", kind),
                       as_html(text));
}

std::string list_of(const std::vector<std::string>& items, std::string_view kind = "") {
    std::string html = fmt::format("<ul class=\"{}\">", kind);
    for (const std::string& item : items) {
        html += element("li", item);
    }
    return html + "</ul>\n";
}

std::string cell_of(const ResultColumn& column, std::size_t row) {
    const std::string text = column.at(row);
    if (!column.text) {
        return element("td",
                       column.decimals == 0 && column.numbers[row] >= 1000
                           ? grouped(std::lround(column.numbers[row]))
                           : text,
                       "number");
    }
    const std::string_view word = split(text, " ,").front();
    return element("td", text,
                   column.role == ColumnRole::verdict ? word
                   : column.role == ColumnRole::date  ? "day"
                                                      : "");
}

/// Returns an HTML table of those rows, without the columns that have no title. With `bars`, the last column
/// is also drawn as a bar chart.
std::string table_of(const std::string& heading, std::vector<const ResultColumn*> columns,
                     const std::vector<std::size_t>& rows, bool bars = false) {
    if (rows.empty()) {
        return "";
    }
    std::erase_if(columns, [](const ResultColumn* column) { return column->title.empty(); });
    std::string html = element("h2", heading) + "<div class=\"wide\"><table><thead><tr>";
    for (const ResultColumn* column : columns) {
        html += element("th", column->title, column->text ? "" : "number");
    }
    html += std::string(bars ? "<th style=\"width: 40%\"></th>" : "") + "</tr></thead><tbody>\n";
    for (const std::size_t row : std::span(rows).first(std::min(rows.size(), most_rows))) {
        html += "<tr>";
        for (const ResultColumn* column : columns) {
            html += cell_of(*column, row);
        }
        const std::vector<float>& last = columns.back()->numbers;
        html += bars ? fmt::format(R"(<td><span class="bar" style="width: {:.1f}%"></span></td>)",
                                   100 * last[row] / std::max(std::ranges::max(last), 1e-9F))
                     : "";
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n" +
           (rows.size() > most_rows
                ? element("p",
                          fmt::format("These are the first {} of {} rows. A .csv or .gpkg has them all.",
                                      most_rows, grouped(rows.size())),
                          "aside")
                : "");
}

std::vector<const ResultColumn*> all_of(const std::vector<ResultColumn>& columns) {
    std::vector<const ResultColumn*> all(columns.size());
    std::ranges::transform(columns, all.begin(), [](const ResultColumn& column) { return &column; });
    return all;
}

std::vector<std::size_t> first_rows(std::size_t count) {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Returns the rows to print, with the best roofs first. Buildings that lose nothing and have no verdict or
/// note are left out.
std::vector<std::size_t> rows_worth_reading(const ResultRows& result_rows) {
    std::vector<std::size_t> rows = first_rows(result_rows.subjects.size());
    const auto is_blank = [&](ColumnRole role, std::size_t row) {
        const ResultColumn* column = result_rows.with_role(role);
        return column == nullptr || column->at(row).empty();
    };
    if (const ResultColumn* affected = result_rows.with_role(ColumnRole::affected_area)) {
        std::erase_if(rows, [&](std::size_t row) {
            return affected->numbers[row] == 0 && is_blank(ColumnRole::note, row) &&
                   is_blank(ColumnRole::verdict, row);
        });
    }
    if (const ResultColumn* rank = result_rows.with_role(ColumnRole::rank)) {
        std::ranges::stable_sort(rows, std::greater(),
                                 [&](std::size_t row) { return std::fmax(rank->numbers[row], -1.F); });
    }
    return rows;
}

std::string tables_of(const StudyResult& result, const StudyInputs& study_inputs) {
    std::string html =
        table_of("Open spaces", all_of(result.spaces.columns), first_rows(result.spaces.subjects.size()));
    if (result.is_of_points) {
        const ResultColumn names{"label", "Point", 0, {}, [&](std::size_t sensor) {
                                     return point_name(study_inputs, result.sensors[sensor].index);
                                 }};
        std::vector<const ResultColumn*> columns = all_of(result.columns);
        std::erase_if(columns,
                      [](const ResultColumn* column) { return column->text && column->at(0).size() > 200; });
        columns.insert(columns.begin(), &names);
        html += table_of("Points", columns, first_rows(result.sensors.size()));
    }
    html += table_of("By month", all_of(result.months), first_rows(result.months.empty() ? 0 : 12), true);
    return html +
           table_of("Buildings", all_of(result.buildings.columns), rows_worth_reading(result.buildings));
}

}  // namespace

std::string report_html(const ReportSource& source) {
    const ReportText& report = source.report;
    const CaptionSettings& caption = source.settings.caption;
    const std::string title = caption.title.empty() ? report.title : caption.title;
    std::string html =
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
        "content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
        "'unsafe-inline'; img-src data:\">\n<link rel=\"icon\" href=\"data:,\">\n";
    html += fmt::format("{}\n<style>{}</style>\n<header>{}{}</header>\n", element("title", title), style,
                        element("h1", title),
                        element("p", (caption.title.empty() ? "" : report.title + ". ") + report.occasion));
    html += report.headlines.empty() ? "" : list_of(report.headlines, "findings");
    for (const Figure& figure : source.figures) {
        html += fmt::format("<figure><img alt=\"{}\" src=\"data:image/{};base64,{}\">{}</figure>\n",
                            as_html(figure.caption), figure.type, base64(figure.bytes),
                            element("figcaption", figure.caption));
    }
    html += source.result != nullptr ? tables_of(*source.result, source.loaded.site.study_inputs) : "";
    html += source.warnings.empty() ? "" : element("h2", "Warnings") + list_of(source.warnings);
    html += element("h2", "Method");
    for (const std::string& paragraph : report.method) {
        html += element("p", paragraph) + "\n";
    }
    html += element("h2", "Parameters") + "<table><tbody>\n";
    for (const Assignment& parameter : Assignments{{"Inputs", join(source.inputs)}} + report.parameters) {
        html += "<tr>" + element("th", parameter.key) + element("td", parameter.value) + "</tr>\n";
    }
    std::vector<std::string> credits = source.loaded.summary.credits;
    credits.insert(credits.end(), {caption.credit, "Computed by Sunfield " + source.version});
    std::erase(credits, "");
    return html + "</tbody></table>\n" + element("footer", join(credits, ". ") + ".") + "\n</html>\n";
}

}  // namespace sunfield
