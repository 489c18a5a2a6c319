#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "export/image/picture_file.h"
#include "export/report/report_document.h"

namespace sunfield {
namespace {

using glm::dvec2;
using Style = TextBlock::Style;

constexpr dvec2 a4_mm(210, 297);
constexpr double left = (a4_mm.x - report_width_mm) / 2 * mm;
constexpr double width = report_width_mm * mm;
constexpr double top = 14 * mm;
constexpr double bottom = (a4_mm.y - 18) * mm;
constexpr double table_text = 2.45 * mm;
constexpr double cell_gap = 2.4 * mm;
constexpr double swatch_room = 3 * mm;
constexpr int most_lines = 60;
constexpr Srgb rule_grey{0xdfe2e6};

/// The columns of a table that are printed side by side, and the width of each.
struct ColumnRun {
    std::vector<std::size_t> columns;
    std::vector<double> widths;
};

/// Breaks the blocks into pages. Each page is a list of things to paint.
class Paginator {
public:
    explicit Paginator(const ReportDocument& document)
        : document_(document), ruler_({{0, 0}, {1, 1}}, document.font) {
        add_masthead();
        for (next_ = 1; next_ <= document.blocks.size(); ++next_) {
            std::visit([&](const auto& block) { add(block); }, document.blocks[next_ - 1]);
        }
    }

    [[nodiscard]] std::vector<Painter> pages() const {
        std::vector<Painter> all;
        all.reserve(pages_.size());
        for (const std::vector<Painter>& items : pages_) {
            all.emplace_back([&, number = all.size() + 1](Canvas& canvas) {
                std::ranges::for_each(items, [&](const Painter& item) { item(canvas); });
                paint_footer(number, canvas);
            });
        }
        return all;
    }

private:
    void paint_footer(std::size_t number, Canvas& canvas) const {
        const double y = bottom + 4 * mm;
        canvas.stroke({{left, y}, {left + width, y}}, false, 0.15 * mm, rule_grey);
        const Canvas::Text page{fmt::format("Page {} of {}", number, pages_.size()), 2.2 * mm};
        canvas.write(page, {left + width - canvas.measure(page).x, y + mm}, soft_ink);
        canvas.write({document_.title + (document_.issue.empty() ? "" : " · " + document_.issue), 2.2 * mm,
                      false, width - 25 * mm, 1},
                     {left, y + mm}, soft_ink);
        canvas.write({document_.footer, 2 * mm, false, width, 2}, {left, y + 4 * mm}, soft_ink);
    }

    void start_page() {
        pages_.emplace_back();
        y_ = top;
    }

    /// Starts a page unless this much is left on the present one. Returns whether it did.
    bool make_room(double height) {
        const bool is_short = y_ + height > bottom && y_ > top;
        if (is_short) {
            start_page();
        }
        return is_short;
    }

    void put(const Canvas::Text& text, dvec2 corner, Srgb color) {
        pages_.back().emplace_back([=](Canvas& canvas) { canvas.write(text, corner, color); });
    }

    void put_rule(double thickness_mm, Srgb color) {
        pages_.back().emplace_back([=, y = y_](Canvas& canvas) {
            canvas.stroke({{left, y}, {left + width, y}}, false, thickness_mm * mm, color);
        });
    }

    void put_line(const Canvas::Text& text, Srgb color, double indent = 0) {
        put(text, {left + indent, y_}, color);
        y_ += ruler_.measure(text).y;
    }

    void add_masthead() {
        start_page();
        double room = width;
        double logo_height = 0;
        if (const std::optional<Image>& logo = document_.logo) {
            const dvec2 size = logo_size_mm(*logo) * mm;
            pages_.back().emplace_back([&logo, size](Canvas& canvas) {
                canvas.draw(logo.value(), {{left + width - size.x, top}, {left + width, top + size.y}});
            });
            room -= size.x + 5 * mm;
            logo_height = size.y;
        }
        put_line({document_.title, 6.4 * mm, true, room, 2}, ink);
        put_line({document_.subtitle, 3.1 * mm, false, room, 3}, soft_ink);
        put_line({document_.issue, 3.1 * mm, false, room, 2}, soft_ink);
        y_ = std::max(y_, top + logo_height);
    }

    [[nodiscard]] double height_of(const DrawingBlock& block) const {
        return block.size_mm.y * mm + caption_height(block.caption) + 4 * mm;
    }
    [[nodiscard]] double height_of(const PhotoBlock& block) const {
        return size_of(block).y + caption_height(block.caption) + 4 * mm;
    }

    [[nodiscard]] double caption_height(const std::string& text) const {
        return text.empty() ? 0 : ruler_.measure(caption_of(text)).y;
    }

    static Canvas::Text caption_of(const std::string& text) { return {text, 2.5 * mm, false, width, 6}; }

    static dvec2 size_of(const PhotoBlock& block) {
        const dvec2 size = block.image.size;
        return size * std::min(width / size.x, tallest_drawing_mm * mm / size.y);
    }

    /// Returns the room that must follow a heading, so that it stays with the start of what it heads.
    [[nodiscard]] double room_after_heading() const {
        double room = 0;
        for (const ReportBlock& block : std::span(document_.blocks).subspan(next_)) {
            if (const auto* drawing = std::get_if<DrawingBlock>(&block)) {
                // A drawing of one line is a key, and belongs with the next.
                room += height_of(*drawing);
                if (drawing->size_mm.y < 5) {
                    continue;
                }
                return room;
            }
            if (const auto* photo = std::get_if<PhotoBlock>(&block)) {
                return room + height_of(*photo);
            }
            room += 9 * mm;
            if (!std::holds_alternative<TextBlock>(block) || room > 20 * mm) {
                break;
            }
        }
        return room + 9 * mm;
    }

    void add(const TextBlock& block) {
        struct Look {
            double size_mm;
            double before_mm;
            bool is_heading;
        };
        constexpr auto looks = std::to_array<Look>({{4.6, 0, true},
                                                    {4.2, 5, true},
                                                    {3.2, 3.2, true},
                                                    {2.85, 1.8, false},
                                                    {2.85, 0.9, false},
                                                    {2.55, 0.7, false}});
        const Look look = looks.at(static_cast<std::size_t>(block.style));
        const double indent = block.style == Style::bullet ? 4 * mm : 0;
        const Canvas::Text text{block.text, look.size_mm * mm, look.is_heading, width - indent, most_lines};
        // A chapter goes on below the last one if most of that page is free, except on the first page.
        if (block.style == Style::chapter && y_ > top &&
            (pages_.size() == 1 || y_ > top + 0.4 * (bottom - top))) {
            start_page();
        }
        y_ += y_ == top ? 0 : (block.style == Style::chapter ? 8 : look.before_mm) * mm;
        make_room(ruler_.measure(text).y + (look.is_heading ? room_after_heading() : 0));
        if (block.style <= Style::heading) {
            put_rule(0.35, ink);
            y_ += 1.4 * mm;
        }
        if (block.style == Style::bullet) {
            put({"•", text.size_px}, {left + mm, y_}, ink);
        }
        put_line(text, block.style == Style::aside ? soft_ink : ink, indent);
    }

    void add(const PhotoBlock& block) {
        make_room(height_of(block));
        const dvec2 corner(left, y_ + 3 * mm);
        pages_.back().emplace_back([&block, corner](Canvas& canvas) {
            canvas.draw(block.image, {corner, corner + size_of(block)}, jpeg_bytes(block.image));
        });
        y_ = corner.y + size_of(block).y + mm;
        put(caption_of(block.caption), {left, y_}, soft_ink);
        y_ += caption_height(block.caption);
    }

    void add(const DrawingBlock& block) {
        make_room(height_of(block));
        const dvec2 corner(left, y_ + 3 * mm);
        pages_.back().emplace_back([&block, corner](Canvas& canvas) {
            canvas.set_origin(corner);
            block.paint(canvas);
            canvas.set_origin({0, 0});
        });
        y_ = corner.y + block.size_mm.y * mm + mm;
        put(caption_of(block.caption), {left, y_}, soft_ink);
        y_ += caption_height(block.caption);
    }

    [[nodiscard]] double width_of(const TableCell& cell, bool is_bold = false) const {
        return cell.bar ? 60 * mm
                        : ruler_.measure({cell.text, table_text, is_bold || cell.is_bold}).x +
                              (cell.swatch ? swatch_room : 0) + cell_gap + 2;
    }

    /// Returns the least width of a column, at which its texts wrap, and the width at which they do not.
    [[nodiscard]] dvec2 widths_of(const TableBlock& table, std::size_t column) const {
        double heading = 0;
        for (const std::string_view word : table.headings.empty() ? std::vector<std::string_view>()
                                                                  : split(table.headings[column].text, " ")) {
            heading = std::max(heading, width_of({std::string(word)}, true));
        }
        // Measuring is slow, so only the longest texts are measured.
        std::vector<const TableCell*> cells(table.rows.size());
        std::ranges::transform(table.rows, cells.begin(),
                               [&](const std::vector<TableCell>& row) { return &row[column]; });
        const auto end = cells.begin() + std::min<std::ptrdiff_t>(std::ssize(cells), 12);
        std::ranges::partial_sort(cells, end, std::greater(),
                                  [](const TableCell* cell) { return cell->text.size(); });
        // A heading is given room for two lines, if there is any to spare.
        double widest =
            std::max(heading, table.headings.empty() ? 0 : 0.65 * width_of(table.headings[column], true));
        std::for_each(cells.begin(), end,
                      [&](const TableCell* cell) { widest = std::max(widest, width_of(*cell)); });
        return {std::max(heading, std::min(widest, 24 * mm)), widest};
    }

    /// Gives each column its least width, and the spare room to those that still wrap, by how much text they
    /// have. What is then left goes to all alike, or in a table with no headings to the last.
    static void share_out_room(const TableBlock& table, const std::vector<dvec2>& widths, ColumnRun& run) {
        constexpr double step = 0.5 * mm;
        std::vector<double> letters;
        for (const std::size_t column : run.columns) {
            run.widths.push_back(widths[column].x);
            letters.push_back(std::accumulate(table.rows.begin(), table.rows.end(), 1.0,
                                              [&](double sum, const std::vector<TableCell>& row) {
                                                  return sum + static_cast<double>(row[column].text.size());
                                              }));
        }
        const auto spare = [&] { return width - std::reduce(run.widths.begin(), run.widths.end()); };
        std::vector<std::size_t> order(run.columns.size());
        std::iota(order.begin(), order.end(), 0);
        const auto need = [&](std::size_t i) {
            return run.widths[i] < widths[run.columns[i]].y ? letters[i] / (run.widths[i] * run.widths[i])
                                                            : 0;
        };
        for (std::size_t neediest = std::ranges::max(order, {}, need); spare() >= step && need(neediest) > 0;
             neediest = std::ranges::max(order, {}, need)) {
            run.widths[neediest] += step;
        }
        const double left_over = spare();
        const bool ends_in_text = table.headings.empty();
        for (double& own : std::span(run.widths).last(ends_in_text ? 1 : run.widths.size())) {
            own += ends_in_text ? left_over : left_over / static_cast<double>(run.widths.size());
        }
    }

    /// Fits the columns to the page. Those that do not fit go into a further table, which repeats the first.
    [[nodiscard]] std::vector<ColumnRun> fit_columns(const TableBlock& table) const {
        std::vector<dvec2> widths(table.rows.front().size());
        std::vector<ColumnRun> runs{{{0}, {}}};
        double used = (widths[0] = widths_of(table, 0)).x;
        for (std::size_t column = 1; column < widths.size(); ++column) {
            widths[column] = widths_of(table, column);
            if (used + widths[column].x > width) {
                runs.push_back({{0}, {}});
                used = widths[0].x;
            }
            runs.back().columns.push_back(column);
            used += widths[column].x;
        }
        for (ColumnRun& run : runs) {
            share_out_room(table, widths, run);
        }
        return runs;
    }

    static Canvas::Text text_of(const TableCell& cell, double cell_width, bool is_heading) {
        return {cell.text, table_text, is_heading || cell.is_bold,
                cell_width - cell_gap - (cell.swatch ? swatch_room : 0), most_lines};
    }

    [[nodiscard]] double height_of(const std::vector<TableCell>& row, const ColumnRun& run,
                                   bool is_heading) const {
        double height = 1.22 * table_text;
        for (std::size_t i = 0; i < run.columns.size(); ++i) {
            const Canvas::Text text = text_of(row[run.columns[i]], run.widths[i], is_heading);
            // No letter is wider than it is high, so a short text needs no measuring.
            if (static_cast<double>(text.words.size()) * table_text > text.most_width_px &&
                (is_heading || !row[run.columns[i]].is_number)) {
                height = std::max(height, ruler_.measure(text).y);
            }
        }
        return height + 1.1 * mm;
    }

    static void paint_cell(const TableCell& cell, const Box2& box, bool is_heading, Canvas& canvas) {
        dvec2 corner = box.min + dvec2(0, 0.5 * mm);
        if (cell.bar) {
            canvas.fill(Box2{corner + dvec2(0, 0.5 * mm), corner + dvec2(*cell.bar * box.size().x, 2.6 * mm)},
                        0, {0xf2a53a});
        }
        if (cell.swatch) {
            canvas.fill(Box2{corner + dvec2(0, 0.5 * mm), corner + dvec2(2.1 * mm, 2.6 * mm)}, 0.3 * mm,
                        *cell.swatch);
            corner.x += swatch_room;
        }
        if (const Canvas::Text text = text_of(cell, box.size().x, is_heading); !cell.text.empty()) {
            canvas.write(text,
                         corner + dvec2(cell.is_number ? text.most_width_px - canvas.measure(text).x : 0, 0),
                         ink);
        }
    }

    void put_row(const std::vector<TableCell>& row, const ColumnRun& run, double height, bool is_heading) {
        pages_.back().emplace_back([&row, run, is_heading, y = y_](Canvas& canvas) {
            double x = left;
            for (std::size_t i = 0; i < run.columns.size(); x += run.widths[i++]) {
                paint_cell(row[run.columns[i]], {{x, y}, {x + run.widths[i], y}}, is_heading, canvas);
            }
        });
        y_ += height;
        put_rule(is_heading ? 0.2 : 0.12, is_heading ? ink : rule_grey);
    }

    void add(const TableBlock& table) {
        for (const ColumnRun& run : table.rows.empty() ? std::vector<ColumnRun>() : fit_columns(table)) {
            y_ += 1.6 * mm;
            const double heading = table.headings.empty() ? 0 : height_of(table.headings, run, true);
            bool has_rows = false;
            for (const std::vector<TableCell>& row : table.rows) {
                // The further part of a wide table has only the rows that it adds something to.
                if (run.columns.size() > 1 && run.columns[1] > 1 &&
                    std::all_of(run.columns.begin() + 1, run.columns.end(),
                                [&](std::size_t column) { return row[column].text.empty(); })) {
                    continue;
                }
                const double height = height_of(row, run, false);
                const bool is_first = !std::exchange(has_rows, true);
                if ((make_room(height + (is_first ? heading : 0)) || is_first) && heading > 0) {
                    put_row(table.headings, run, heading, true);
                }
                put_row(row, run, height, false);
            }
            y_ += 0.8 * mm;
        }
    }

    const ReportDocument& document_;
    Canvas ruler_;
    std::vector<std::vector<Painter>> pages_;
    double y_ = top;
    std::size_t next_ = 0;  ///< The index of the block after the one that is being set.
};

}  // namespace

std::string report_pdf(const ReportDocument& document) {
    const Paginator paginator(document);
    return pdf_of(paginator.pages(), a4_mm, document.font, document.title);
}

}  // namespace sunfield
