#pragma once

#include <optional>
#include <variant>

#include "export/report/paper.h"

namespace sunfield {

// A report is composed once, as these blocks, and then set as HTML or as the pages of a PDF.

/// The width of a report's text, and the greatest height of a drawing, in millimetres.
inline constexpr double report_width_mm = 180;
inline constexpr double tallest_drawing_mm = 215;

struct TextBlock {
    /// A chapter is a heading that starts a page.
    enum class Style : std::uint8_t { chapter, heading, subheading, body, bullet, aside };

    Style style = Style::body;
    std::string text;
};

struct TableCell {
    std::string text;
    bool is_number = false;
    bool is_bold = false;
    std::optional<Srgb> swatch{};  ///< The colour of a class, shown before its name.
    std::optional<double> bar{};   ///< The length of a bar that fills the cell, from 0 to 1.
};

struct TableBlock {
    std::vector<TableCell> headings{};  ///< These may be absent.
    std::vector<std::vector<TableCell>> rows{};
};

struct PhotoBlock {
    Image image;
    std::string caption;
};

/// A drawing, which is printed at its true size.
struct DrawingBlock {
    glm::dvec2 size_mm{0};
    Painter paint;
    std::string caption;
};

using ReportBlock = std::variant<TextBlock, TableBlock, PhotoBlock, DrawingBlock>;

struct ReportDocument {
    std::string title;
    std::string subtitle;
    std::string issue;  ///< The number, revision, author and date, in one line.
    std::optional<Image> logo;
    std::string footer;  ///< The credits.
    std::string font;
    std::vector<ReportBlock> blocks;

    void add(TextBlock::Style style, std::string text) {
        blocks.emplace_back(TextBlock{style, std::move(text)});
    }
};

/// Returns the size in millimetres at which a logo is printed.
[[nodiscard]] inline glm::dvec2 logo_size_mm(const Image& logo) {
    return glm::dvec2(logo.size) * std::min(45.0 / logo.size.x, 16.0 / logo.size.y);
}

/// Returns the report as one self-contained, printable HTML page.
[[nodiscard]] std::string report_html(const ReportDocument& document);

/// Returns the bytes of the report as a PDF of A4 pages.
[[nodiscard]] std::string report_pdf(const ReportDocument& document);

/// Returns a file of this folder that the build embeds: the style sheet, or a template with named fields for
/// fmt.
[[nodiscard]] std::string_view report_source(std::string_view name);

}  // namespace sunfield
