#include "export/report.h"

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

std::string cell_of(const Field& field, std::size_t row) {
    const std::string text = field.at(row);
    if (!field.text) {
        return element("td",
                       field.decimals == 0 && field.numbers[row] >= 1000
                           ? grouped(std::lround(field.numbers[row]))
                           : text,
                       "number");
    }
    const std::string_view word = split(text, " ,").front();
    return element("td", text, field.name.starts_with("verdict") ? word : field.name == "date" ? "day" : "");
}

/// Fields with no title are only for files. `bars` draws the last one too.
std::string table_of(const std::string& heading, std::vector<const Field*> fields,
                     const std::vector<std::size_t>& rows, bool bars = false) {
    if (rows.empty()) {
        return "";
    }
    std::erase_if(fields, [](const Field* field) { return field->title.empty(); });
    std::string html = element("h2", heading) + "<div class=\"wide\"><table><thead><tr>";
    for (const Field* field : fields) {
        html += element("th", field->title, field->text ? "" : "number");
    }
    html += std::string(bars ? "<th style=\"width: 40%\"></th>" : "") + "</tr></thead><tbody>\n";
    for (const std::size_t row : std::span(rows).first(std::min(rows.size(), most_rows))) {
        html += "<tr>";
        for (const Field* field : fields) {
            html += cell_of(*field, row);
        }
        const std::vector<float>& last = fields.back()->numbers;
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

std::vector<const Field*> all_of(const std::vector<Field>& fields) {
    std::vector<const Field*> all(fields.size());
    std::ranges::transform(fields, all.begin(), [](const Field& field) { return &field; });
    return all;
}

std::vector<std::size_t> first_rows(std::size_t count) {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Buildings that lose nothing and have no verdict are left out, and the best roofs come first.
std::vector<std::size_t> rows_worth_reading(const Listing& listing) {
    std::vector<std::size_t> rows = first_rows(listing.subjects.size());
    const auto named = [&](const char* name) {
        return std::ranges::find(listing.fields, name, &Field::name);
    };
    const auto none = listing.fields.end();
    if (named("losing_area_m2") != none) {
        std::erase_if(rows, [&](std::size_t row) {
            return named("losing_area_m2")->numbers[row] == 0 && named("measured_note")->at(row).empty() &&
                   (named("verdict") == none || named("verdict")->at(row).empty());
        });
    } else if (const auto yield = named("annual_kwh"); yield != none) {
        std::ranges::stable_sort(rows, std::greater(),
                                 [&](std::size_t row) { return std::fmax(yield->numbers[row], -1.F); });
    }
    return rows;
}

std::string tables_of(const Findings& findings, const Survey& survey) {
    std::string html =
        table_of("Open spaces", all_of(findings.spaces.fields), first_rows(findings.spaces.subjects.size()));
    if (findings.is_of_points) {
        const Field names{"label", "Point", 0, {}, [&](std::size_t sensor) {
                              return point_name(survey, findings.sensors[sensor].index);
                          }};
        std::vector<const Field*> fields = all_of(findings.fields);
        std::erase_if(fields, [](const Field* field) { return field->text && field->at(0).size() > 200; });
        fields.insert(fields.begin(), &names);
        html += table_of("Points", fields, first_rows(findings.sensors.size()));
    }
    html += table_of("By month", all_of(findings.months), first_rows(findings.months.empty() ? 0 : 12), true);
    return html +
           table_of("Buildings", all_of(findings.buildings.fields), rows_worth_reading(findings.buildings));
}

}  // namespace

std::string report_html(const ReportSource& source) {
    const Account& account = source.account;
    const CaptionSettings& caption = source.settings.caption;
    const std::string title = caption.title.empty() ? account.title : caption.title;
    std::string html =
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
        "content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
        "'unsafe-inline'; img-src data:\">\n<link rel=\"icon\" href=\"data:,\">\n";
    html += fmt::format("{}\n<style>{}</style>\n<header>{}{}</header>\n", element("title", title), style,
                        element("h1", title),
                        element("p", (caption.title.empty() ? "" : account.title + ". ") + account.occasion));
    html += account.headlines.empty() ? "" : list_of(account.headlines, "findings");
    for (const Figure& figure : source.figures) {
        html += fmt::format("<figure><img alt=\"{}\" src=\"data:image/{};base64,{}\">{}</figure>\n",
                            as_html(figure.caption), figure.type, base64(figure.bytes),
                            element("figcaption", figure.caption));
    }
    html += source.findings != nullptr ? tables_of(*source.findings, source.model.site.survey) : "";
    html += source.warnings.empty() ? "" : element("h2", "Warnings") + list_of(source.warnings);
    html += element("h2", "Method");
    for (const std::string& paragraph : account.method) {
        html += element("p", paragraph) + "\n";
    }
    html += element("h2", "Parameters") + "<table><tbody>\n";
    for (const Assignment& parameter : Assignments{{"Inputs", join(source.inputs)}} + account.parameters) {
        html += "<tr>" + element("th", parameter.key) + element("td", parameter.value) + "</tr>\n";
    }
    std::vector<std::string> credits = source.model.summary.credits;
    credits.insert(credits.end(), {caption.credit, "Computed by Sunfield " + source.version});
    std::erase(credits, "");
    return html + "</tbody></table>\n" + element("footer", join(credits, ". ") + ".") + "\n</html>\n";
}

}  // namespace sunfield
