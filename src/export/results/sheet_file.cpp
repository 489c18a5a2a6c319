#include "export/results/sheet_file.h"

#include <cairo-pdf.h>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/owned.h"

namespace sunfield {
namespace {

using CairoSurface = Owned<cairo_surface_t*, cairo_surface_destroy>;

cairo_status_t append(void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
}

void draw_page(const SheetSource& source, std::size_t page, double dots_per_mm, cairo_surface_t* surface) {
    cairo_surface_set_device_scale(surface, dots_per_mm / sheet_units, dots_per_mm / sheet_units);
    Canvas canvas(surface, source.settings.caption.font);
    draw_sheet(source, page, canvas);
}

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        fail("the sheet could not be drawn: {}.", cairo_status_to_string(status));
    }
}

}  // namespace

void write_sheet_pdf(const std::filesystem::path& path, const SheetSource& source) {
    constexpr double points_per_mm = 72 / 25.4;
    const glm::dvec2 size = source.shadows.layout.paper * points_per_mm;
    std::string bytes;
    const CairoSurface surface(cairo_pdf_surface_create_for_stream(append, &bytes, size.x, size.y));
    for (std::size_t page = 0; page < source.pages(); ++page) {
        draw_page(source, page, points_per_mm, surface.get());
        cairo_surface_show_page(surface.get());
    }
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    write_bytes(path, bytes);
}

std::string sheet_png(const SheetSource& source, int dpi) {
    constexpr int longest_side = 32767;
    const glm::ivec2 size = glm::round(source.shadows.layout.paper * (dpi / 25.4));
    const int height = size.y * static_cast<int>(source.pages());
    if (height > longest_side) {
        refuse("{} pages at {} dpi are too tall for one picture. Lower sheet.dpi, or write a .pdf.",
               source.pages(), dpi);
    }
    const CairoSurface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.x, height));
    for (std::size_t page = 0; page < source.pages(); ++page) {
        cairo_surface_set_device_offset(surface.get(), 0, static_cast<double>(page * size.y));
        draw_page(source, page, size.y / source.shadows.layout.paper.y, surface.get());
    }
    std::string bytes;
    check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    return bytes;
}

}  // namespace sunfield
