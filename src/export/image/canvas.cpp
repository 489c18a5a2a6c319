#include "export/image/canvas.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "export/text_encoding.h"

namespace sunfield {

struct Canvas::Cairo {
    glm::ivec2 corner;
    glm::ivec2 size;
    std::string font;
    std::shared_ptr<cairo_surface_t> surface{cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.x, size.y),
                                             cairo_surface_destroy};
    std::shared_ptr<cairo_t> pen{cairo_create(surface.get()), cairo_destroy};

    [[nodiscard]] std::shared_ptr<PangoLayout> lay_out(const Text& text) const {
        std::shared_ptr<PangoLayout> layout(pango_cairo_create_layout(pen.get()), g_object_unref);
        const std::shared_ptr<PangoFontDescription> style(pango_font_description_new(),
                                                          pango_font_description_free);
        pango_font_description_set_family(style.get(), (font + ",sans-serif").c_str());
        pango_font_description_set_absolute_size(style.get(), text.size_px * PANGO_SCALE);
        pango_font_description_set_weight(style.get(),
                                          text.bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
        pango_layout_set_font_description(layout.get(), style.get());
        pango_layout_set_width(layout.get(),
                               static_cast<int>(std::max(text.most_width_px, 1.0) * PANGO_SCALE));
        pango_layout_set_height(layout.get(), -text.most_lines);
        pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
        pango_layout_set_text(layout.get(), valid_text(text.words.substr(0, 2000)).c_str(), -1);
        return layout;
    }

    void dip(Srgb color, double opacity) const {
        const glm::dvec3 bytes(glm::uvec3(color.hex >> 16U, color.hex >> 8U, color.hex) & 0xFFU);
        cairo_set_source_rgba(pen.get(), bytes.r / 255, bytes.g / 255, bytes.b / 255, opacity);
    }
};

Canvas::Canvas(const Box2& box, std::string font)
    : cairo_(std::make_unique<Cairo>(Cairo{
          glm::floor(box.min), glm::max(glm::ceil(box.max) - glm::floor(box.min), 1.0), std::move(font)})) {
    cairo_translate(cairo_->pen.get(), -cairo_->corner.x, -cairo_->corner.y);
}

Canvas::Canvas(void* surface, std::string font)
    : cairo_(std::make_unique<Cairo>(
          Cairo{{},
                {},
                std::move(font),
                {cairo_surface_reference(static_cast<cairo_surface_t*>(surface)), cairo_surface_destroy}})) {}

Canvas::~Canvas() = default;

glm::dvec2 Canvas::measure(const Text& text) const {
    PangoRectangle extent{};
    pango_layout_get_pixel_extents(cairo_->lay_out(text).get(), nullptr, &extent);
    return text.words.empty() ? glm::dvec2(0) : glm::dvec2(extent.width, extent.height);
}

void Canvas::write(const Text& text, glm::dvec2 top_left, Srgb color) {
    const std::shared_ptr<PangoLayout> layout = cairo_->lay_out(text);
    PangoRectangle extent{};  // Right-to-left text starts at the far end of the line.
    pango_layout_get_pixel_extents(layout.get(), nullptr, &extent);
    cairo_->dip(color, 1);
    cairo_move_to(cairo_->pen.get(), top_left.x - extent.x, top_left.y);
    pango_cairo_show_layout(cairo_->pen.get(), layout.get());
    cairo_new_path(cairo_->pen.get());
}

void Canvas::write_on_plan(const Text& text, glm::dvec2 centre, double angle, Srgb color) {
    cairo_t* pen = cairo_->pen.get();
    const glm::dvec2 corner = -measure(text) / 2.0;
    cairo_save(pen);
    cairo_translate(pen, centre.x, centre.y);
    cairo_rotate(pen, angle);
    cairo_move_to(pen, corner.x, corner.y);
    const std::shared_ptr<PangoLayout> layout = cairo_->lay_out({text.words, text.size_px, text.bold});
    pango_layout_set_width(layout.get(), -1);
    pango_cairo_layout_path(pen, layout.get());
    cairo_->dip({0xffffff}, 0.85);
    cairo_set_dash(pen, nullptr, 0, 0);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(pen, 0.25 * text.size_px);
    cairo_stroke(pen);
    write(text, corner, color);
    cairo_restore(pen);
}

void Canvas::draw(const Image& image, const Box2& box, const std::string& jpeg) {
    const std::shared_ptr<cairo_surface_t> picture(
        cairo_image_surface_create(image.channels == 4 ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                   image.size.x, image.size.y),
        cairo_surface_destroy);
    unsigned char* rows = cairo_image_surface_get_data(picture.get());
    const std::ptrdiff_t stride = cairo_image_surface_get_stride(picture.get());
    for (int y = 0; y < image.size.y && rows != nullptr; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const std::uint8_t* pixel = &image.bytes[image.offset(x, y)];
            const std::uint32_t alpha = image.channels == 4 ? pixel[3] : 255;
            const std::uint32_t argb = alpha << 24U | pixel[0] * alpha / 255 << 16U |
                                       pixel[1] * alpha / 255 << 8U | pixel[2] * alpha / 255;
            std::memcpy(rows + y * stride + std::ptrdiff_t{4} * x, &argb, sizeof argb);
        }
    }
    cairo_surface_mark_dirty(picture.get());
    if (!jpeg.empty()) {
        auto* bytes = static_cast<unsigned char*>(g_memdup2(jpeg.data(), jpeg.size()));
        cairo_surface_set_mime_data(picture.get(), CAIRO_MIME_TYPE_JPEG, bytes, jpeg.size(), g_free, bytes);
    }
    cairo_t* pen = cairo_->pen.get();
    cairo_save(pen);
    cairo_translate(pen, box.min.x, box.min.y);
    cairo_scale(pen, box.size().x / image.size.x, box.size().y / image.size.y);
    cairo_set_source_surface(pen, picture.get(), 0, 0);
    cairo_paint(pen);
    cairo_restore(pen);
}

void Canvas::set_origin(glm::dvec2 origin) {
    cairo_identity_matrix(cairo_->pen.get());
    cairo_translate(cairo_->pen.get(), origin.x - cairo_->corner.x, origin.y - cairo_->corner.y);
}

void Canvas::fill(const Box2& box, double corner_radius, Srgb color, double opacity) {
    constexpr double quarter = std::numbers::pi / 2;
    const Box2 inner = box.grown(-corner_radius);
    double angle = 0;
    for (const glm::dvec2 centre :
         {inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}}) {
        cairo_arc(cairo_->pen.get(), centre.x, centre.y, corner_radius, angle, angle + quarter);
        angle += quarter;
    }
    cairo_->dip(color, opacity);
    cairo_fill(cairo_->pen.get());
}

void Canvas::fill(const Ring& shape, Srgb color, double opacity) {
    for (const glm::dvec2 point : shape) {
        cairo_line_to(cairo_->pen.get(), point.x, point.y);
    }
    cairo_->dip(color, opacity);
    cairo_fill(cairo_->pen.get());
}

void Canvas::fill(const Footprint& shapes, const std::function<glm::dvec2(glm::dvec2)>& to_canvas, Srgb color,
                  double opacity) {
    cairo_t* pen = cairo_->pen.get();
    for (const Polygon& polygon : shapes) {
        for (const Ring& ring : polygon) {
            cairo_new_sub_path(pen);
            for (const glm::dvec2 point : ring) {
                cairo_line_to(pen, to_canvas(point).x, to_canvas(point).y);
            }
        }
    }
    cairo_->dip(color, opacity);
    cairo_set_fill_rule(pen, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(pen);
    cairo_set_fill_rule(pen, CAIRO_FILL_RULE_WINDING);
}

void Canvas::stroke(const Ring& line, bool is_closed, double width, Srgb color, double dash, double opacity) {
    cairo_t* pen = cairo_->pen.get();
    for (const glm::dvec2 point : line) {
        cairo_line_to(pen, point.x, point.y);
    }
    if (is_closed) {
        cairo_close_path(pen);
    }
    cairo_->dip(color, opacity);
    cairo_set_line_width(pen, width);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(pen, std::array{dash, dash / 2}.data(), dash > 0 ? 2 : 0, 0);
    cairo_stroke(pen);
}

void Canvas::keep_within(const Box2& box) {
    cairo_reset_clip(cairo_->pen.get());
    if (!box.empty()) {
        cairo_rectangle(cairo_->pen.get(), box.min.x, box.min.y, box.size().x, box.size().y);
        cairo_clip(cairo_->pen.get());
    }
}

void Canvas::lay_on(Image& image) const {
    cairo_surface_t* surface = cairo_->surface.get();
    cairo_surface_flush(surface);
    const unsigned char* rows = cairo_image_surface_get_data(surface);
    const std::ptrdiff_t stride = cairo_image_surface_get_stride(surface);
    const glm::ivec2 corner = cairo_->corner;
    const glm::ivec2 end = rows == nullptr ? corner : glm::min(corner + cairo_->size, image.size);
    for (int y = std::max(corner.y, 0); y < end.y; ++y) {
        for (int x = std::max(corner.x, 0); x < end.x; ++x) {
            std::uint32_t argb = 0;  // Cairo's pixels have premultiplied alpha.
            std::memcpy(&argb, rows + (y - corner.y) * stride + std::ptrdiff_t{4} * (x - corner.x),
                        sizeof argb);
            const glm::vec4 over =
                glm::vec4(glm::uvec4(argb >> 16U, argb >> 8U, argb, argb >> 24U) & 0xFFU) / 255.F;
            std::uint8_t* pixel = &image.bytes[image.offset(x, y)];
            const float under = (1 - over.a) * (image.has_alpha() ? static_cast<float>(pixel[3]) / 255 : 1);
            const glm::vec4 blend(
                glm::min((255.F * glm::vec3(over) + under * glm::vec3(pixel[0], pixel[1], pixel[2])) /
                             std::max(over.a + under, 1e-6F),
                         255.F),
                255 * (over.a + under));
            for (int channel = 0; channel < image.channels; ++channel) {
                pixel[channel] = static_cast<std::uint8_t>(std::lround(blend[channel]));
            }
        }
    }
}

}  // namespace sunfield
