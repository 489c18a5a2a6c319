#include "export/report/paper.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "core/fail.h"
#include "core/owned.h"
#include "export/text_encoding.h"

namespace sunfield {
namespace {

using CairoSurface = Owned<cairo_surface_t*, cairo_surface_destroy>;

constexpr double points_per_mm = 72 / 25.4;

cairo_status_t append(void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
}

void paint(const Painter& page, double dots_per_mm, const std::string& font, cairo_surface_t* surface) {
    cairo_surface_set_device_scale(surface, dots_per_mm / mm, dots_per_mm / mm);
    Canvas canvas(surface, font);
    page(canvas);
}

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        fail("the page could not be drawn: {}.", cairo_status_to_string(status));
    }
}

}  // namespace

std::string pdf_of(std::span<const Painter> pages, glm::dvec2 size_mm, const std::string& font,
                   const std::string& title) {
    std::string bytes;
    const CairoSurface surface(cairo_pdf_surface_create_for_stream(append, &bytes, size_mm.x * points_per_mm,
                                                                   size_mm.y * points_per_mm));
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, valid_text(title).c_str());
    for (const Painter& page : pages) {
        paint(page, points_per_mm, font, surface.get());
        cairo_surface_show_page(surface.get());
    }
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

std::string svg_of(const Painter& drawing, glm::dvec2 size_mm, const std::string& font) {
    std::string bytes;
    const CairoSurface surface(cairo_svg_surface_create_for_stream(append, &bytes, size_mm.x * points_per_mm,
                                                                   size_mm.y * points_per_mm));
    paint(drawing, points_per_mm, font, surface.get());
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

std::string png_of(std::span<const Painter> pages, glm::dvec2 size_mm, const std::string& font, int dpi) {
    constexpr std::size_t longest_side = 32767;
    const glm::ivec2 size = glm::round(size_mm * (dpi / 25.4));
    if (size.y * pages.size() > longest_side) {
        refuse("{} pages at {} dpi are too tall for one picture. Lower sheet.dpi, or write a .pdf.",
               pages.size(), dpi);
    }
    const CairoSurface surface(
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.x, size.y * static_cast<int>(pages.size())));
    for (std::size_t page = 0; page < pages.size(); ++page) {
        cairo_surface_set_device_offset(surface.get(), 0, static_cast<double>(page * size.y));
        paint(pages[page], size.y / size_mm.y, font, surface.get());
    }
    std::string bytes;
    check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    return bytes;
}

}  // namespace sunfield
