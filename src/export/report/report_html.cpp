#include <fmt/format.h>

#include <array>

#include "export/image/picture_file.h"
#include "export/report/report_document.h"
#include "export/text_encoding.h"

namespace sunfield {
namespace {

/// Fills the named fields of an embedded template. The arguments must already be HTML.
std::string filled(std::string_view name, auto... arguments) {
    // fmt 12.2 does not know a named argument when it is passed as a constant.
    return fmt::format(fmt::runtime(report_source(name)), std::move(arguments)...);
}

/// Returns an element that shows a text as it is. `style` is its class in the style sheet, if it has one.
std::string element(std::string_view tag, const std::string& text, std::string_view style = "",
                    const std::string& variable = "") {
    return fmt::format("<{0}{1}{2}>{3}</{0}>", tag, style.empty() ? "" : fmt::format(R"( class="{}")", style),
                       variable.empty() ? "" : fmt::format(R"( style="{}")", variable), as_html(text));
}

std::string row_of(std::string_view tag, const std::vector<TableCell>& cells) {
    std::string html = "<tr>";
    for (const TableCell& cell : cells) {
        if (cell.swatch) {
            html += element(tag, cell.text, "swatch", fmt::format("--color: #{:06x}", cell.swatch->hex));
        } else if (cell.bar) {
            html += element(tag, "", "bar", fmt::format("--length: {:.1f}%", 100 * *cell.bar));
        } else {
            html += element(tag, cell.text, cell.is_number ? "number" : cell.is_bold ? "bold" : "");
        }
    }
    return html + "</tr>\n";
}

std::string figure_of(const std::string& bytes, const char* type, double width_mm,
                      const std::string& caption) {
    return filled("report_figure.html", fmt::arg("caption", as_html(caption)), fmt::arg("width", width_mm),
                  fmt::arg("type", type), fmt::arg("bytes", base64(bytes)));
}

struct BlockSetter {
    const std::string& font;

    std::string operator()(const TextBlock& block) const {
        constexpr auto elements = std::to_array<std::pair<const char*, const char*>>(
            {{"h2", "chapter"}, {"h2", ""}, {"h3", ""}, {"p", ""}, {"p", "bullet"}, {"p", "aside"}});
        const auto [tag, style] = elements.at(static_cast<std::size_t>(block.style));
        return element(tag, block.text, style) + '\n';
    }

    std::string operator()(const TableBlock& block) const {
        std::string rows;
        for (const std::vector<TableCell>& row : block.rows) {
            rows += row_of("td", row);
        }
        return filled("report_table.html",
                      fmt::arg("headings", block.headings.empty() ? "" : row_of("th", block.headings)),
                      fmt::arg("rows", rows));
    }

    std::string operator()(const PhotoBlock& block) const {
        return figure_of(jpeg_bytes(block.image), "jpeg", report_width_mm, block.caption);
    }

    std::string operator()(const DrawingBlock& block) const {
        return figure_of(svg_of(block.paint, block.size_mm, font), "svg+xml", block.size_mm.x, block.caption);
    }
};

}  // namespace

std::string report_html(const ReportDocument& document) {
    const BlockSetter setter{document.font};
    std::string blocks;
    for (const ReportBlock& block : document.blocks) {
        blocks += std::visit(setter, block);
    }
    std::string logo;
    if (const std::optional<Image>& image = document.logo) {
        const glm::dvec2 size_mm = logo_size_mm(*image);
        logo = setter(DrawingBlock{size_mm,
                                   [&](Canvas& canvas) {
                                       canvas.draw(*image, {{0, 0}, size_mm * mm});
                                   },
                                   "Logo"});
    }
    return filled("report.html", fmt::arg("title", as_html(document.title)),
                  fmt::arg("style", report_source("report.css")), fmt::arg("logo", logo),
                  fmt::arg("subtitle", as_html(document.subtitle)),
                  fmt::arg("issue", as_html(document.issue)), fmt::arg("blocks", blocks),
                  fmt::arg("footer", as_html(document.footer)));
}

}  // namespace sunfield
