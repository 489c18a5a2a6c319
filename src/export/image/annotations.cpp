#include "export/image/annotations.h"

#include <algorithm>

#include "core/text.h"
#include "export/image/canvas.h"

namespace sunfield {
namespace {

using glm::dvec2;
using Text = Canvas::Text;

constexpr Srgb slate{0x141a22};
constexpr Srgb white{0xffffff};
constexpr Srgb pale{0xd5dbe3};
constexpr double card_opacity = 0.72;
constexpr std::size_t most_labels = 300;

/// Draws annotations on a picture. Lengths are given for a picture 1080 pixels high, and scaled by `unit_`.
class Annotator {
public:
    Annotator(const CaptionSettings& settings, Image& image)
        : font_(settings.font),
          image_(image),
          size_(image.size),
          unit_(settings.scale * std::max(std::min(size_.y, 0.75 * size_.x) / 1080, 0.6)),
          inside_(Box2{{0, 0}, size_}.grown(-24 * unit_)) {}

    void add_caption(const std::string& title, const std::string& when, bool is_of_film) {
        const Text heading{title, 30 * unit_, true, 0.5 * size_.x};
        const Text line{when, 18 * unit_, false, 0.5 * size_.x};
        const dvec2 above = ruler_.measure(heading);
        const dvec2 below = ruler_.measure(line);
        if (above.x + below.x == 0) {
            return;
        }
        // The time changes during a film, and the caption's box should not change width with it.
        const double width =
            std::max(above.x, is_of_film ? 0.6 * line.size_px * static_cast<double>(when.size()) : below.x);
        draw_card({0, 1}, {std::min(width, 0.5 * size_.x), above.y + below.y}, 16,
                  [&](Canvas& canvas, dvec2 corner) {
                      canvas.write(heading, corner, white);
                      canvas.write(line, corner + dvec2(0, above.y), pale);
                  });
    }

    /// Draws the year in a box whose width does not change with the digits.
    void add_year(int year) {
        const Text text{std::to_string(year), 54 * unit_, true};
        const dvec2 size = ruler_.measure({"0000", text.size_px, true});
        draw_card({0.5, 0}, size + dvec2(20 * unit_, 0), 10, [&](Canvas& canvas, dvec2 corner) {
            canvas.write(text, corner + dvec2(10 * unit_ + (size.x - canvas.measure(text).x) / 2, 0), white);
        });
    }

    void add_credit(const std::string& credit) {
        const Text text{credit, 14 * unit_, false, 0.34 * size_.x};
        draw_card({1, 1}, ruler_.measure(text), 7,
                  [&](Canvas& canvas, dvec2 corner) { canvas.write(text, corner, pale); });
    }

    void add_north_arrow(double bearing_deg) {
        const double radius = 38 * unit_;
        const dvec2 centre(inside_.max.x - radius, inside_.min.y + radius);
        const dvec2 north = glm::dvec2(direction_at(-bearing_deg, 0)) * dvec2(unit_, -unit_);
        const dvec2 east(-north.y, north.x);
        const Box2 box = taken_.emplace_back(Box2{centre, centre}.grown(radius));
        Canvas canvas(box, font_);
        canvas.fill(box, radius, slate, card_opacity);
        canvas.fill({centre + 11.0 * north, centre - 26.0 * north + 12.0 * east, centre - 17.0 * north},
                    white);
        canvas.fill({centre + 11.0 * north, centre - 26.0 * north - 12.0 * east, centre - 17.0 * north},
                    {0x9aa5b3});
        const Text letter{"N", 18 * unit_, true};
        canvas.write(letter, centre + 23.0 * north - canvas.measure(letter) / 2.0, white);
        canvas.lay_on(image_);
    }

    void add_legend(const Legend& legend) {
        const Text title{legend.title, 19 * unit_, true, 0.25 * size_.x};
        const auto text_of = [&](const Legend::Entry& entry) {
            return Text{entry.text, 16 * unit_, false, 0.22 * size_.x};
        };
        const double indent = 28 * unit_;
        const double ramp_height = legend.ramp.empty() ? 0 : 210 * unit_;
        const double top = ruler_.measure(title).y + 8 * unit_;
        dvec2 size(ruler_.measure(title).x, top + ramp_height);
        for (const Legend::Entry& entry : legend.ramp) {
            size.x = std::max(size.x, indent + ruler_.measure(text_of(entry)).x);
        }
        for (const Legend::Entry& entry : legend.swatches) {
            const dvec2 needed = ruler_.measure(text_of(entry));
            size = {std::max(size.x, indent + needed.x), size.y + needed.y + 5 * unit_};
        }
        draw_card({0, 0}, size, 16, [&](Canvas& canvas, dvec2 corner) {
            canvas.write(title, corner, white);
            draw_ramp(canvas, legend.ramp,
                      {corner + dvec2(0, top + 8 * unit_),
                       corner + dvec2(18 * unit_, top + ramp_height - 14 * unit_)});
            dvec2 place = corner + dvec2(0, top + ramp_height);
            for (const Legend::Entry& entry : legend.swatches) {
                canvas.fill({place + dvec2(0, unit_), place + dvec2(18, 19) * unit_}, 3 * unit_, entry.color);
                canvas.write(text_of(entry), place + dvec2(indent, 0), pale);
                place.y += canvas.measure(text_of(entry)).y + 5 * unit_;
            }
        });
    }

    /// Draws a label on the shortest leader line that keeps it clear of everything drawn before. Returns
    /// false if there is no room.
    bool add_label(dvec2 anchor, const std::string& words) {
        const Text text{words, 17 * unit_, true, 0.2 * size_.x};
        const dvec2 padding = dvec2(9, 5) * unit_;
        const dvec2 size = ruler_.measure(text) + 2.0 * padding;
        for (const double stem : {26, 62, 98, 134, 170, -26, -62}) {
            const dvec2 corner(std::max(std::min(anchor.x - size.x / 2, size_.x - size.x), 0.0),
                               anchor.y - stem * unit_ - (stem > 0 ? size.y : 0));
            const Box2 box{corner, corner + size};
            if (box.min.y < 0 || box.max.y > size_.y ||
                std::ranges::any_of(taken_, [&](const Box2& other) { return !other.overlap(box).empty(); })) {
                continue;
            }
            Box2 line{anchor, anchor};
            line.add(dvec2(anchor.x, anchor.y - stem * unit_));
            Box2 all = box;
            all.add(line.grown(6 * unit_));
            Canvas canvas(all, font_);
            canvas.fill(line.grown(1.8 * unit_), 0, slate, 0.5);
            canvas.fill(Box2{anchor, anchor}.grown(5 * unit_), 5 * unit_, slate, card_opacity);
            canvas.fill(line.grown(0.8 * unit_), 0, white);
            canvas.fill(Box2{anchor, anchor}.grown(3 * unit_), 3 * unit_, white);
            canvas.fill(box, 6 * unit_, slate, 0.88);
            canvas.write(text, corner + padding, white);
            canvas.lay_on(image_);
            taken_.push_back(box.grown(2 * unit_));
            return true;
        }
        return false;
    }

private:
    /// Draws a box and its content in the corner of the picture that `side` names, from (0, 0) to (1, 1).
    void draw_card(dvec2 side, dvec2 content, double padding, auto draw) {
        const dvec2 size = content + 2 * padding * unit_;
        const dvec2 corner = glm::round(glm::mix(inside_.min, inside_.max - size, side));
        const Box2 box = taken_.emplace_back(Box2{corner, corner + size});
        Canvas canvas(box, font_);
        canvas.fill(box, 0.6 * padding * unit_, slate, card_opacity);
        draw(canvas, glm::round(corner + padding * unit_));
        canvas.lay_on(image_);
    }

    /// Draws a legend's colour ramp, with the greatest value at the top.
    void draw_ramp(Canvas& canvas, const std::vector<Legend::Entry>& ramp, const Box2& bar) const {
        const double step = bar.size().y / std::max(static_cast<double>(ramp.size()) - 1, 1.0);
        double y = bar.max.y;
        for (const Legend::Entry& entry : ramp) {
            canvas.fill({{bar.min.x, std::floor(std::max(y - step / 2, bar.min.y))},
                         {bar.max.x, std::ceil(std::min(y + step / 2, bar.max.y))}},
                        0, entry.color);
            const Text text{entry.text, 16 * unit_};
            canvas.write(text, {bar.max.x + 10 * unit_, y - canvas.measure(text).y / 2}, pale);
            y -= step;
        }
    }

    std::string font_;
    Image& image_;
    dvec2 size_;
    double unit_;
    Box2 inside_;
    Canvas ruler_{{{0, 0}, {1, 1}}, font_};
    std::vector<Box2> taken_;
};

/// Draws the outlines whose corners are all in front of the camera. They show through whatever hides them.
void add_outlines(const Presentation& presentation, const View& view, Image& image) {
    Canvas canvas({{0, 0}, image.size}, "");
    const double width = std::max(1.0, image.size.y / 600.0);
    for (const std::vector<glm::dvec3>& outline : presentation.outlines) {
        Ring line;
        for (const glm::dvec3 corner : outline) {
            if (const std::optional<dvec2> pixel = view.place_in_picture(corner)) {
                line.push_back(*pixel);
            }
        }
        if (line.size() == outline.size()) {
            canvas.stroke(line, true, 2.2 * width, {0xffffff});
            canvas.stroke(line, true, 1.2 * width, {0x1f7a3a});
        }
    }
    canvas.lay_on(image);
}

/// Draws the sun path as a viewer does in a window of the picture's shape, 500 to 1,000 pointer pixels high.
void add_sun_path(const SunPathDay& sun, const Terrain& terrain, const Camera& camera,
                  const std::string& font, Image& image) {
    const double scale = std::ceil(std::min(image.size.x, image.size.y) / 1000.0);
    Shapes shapes;
    add_dome(sun, View{camera, dvec2(image.size) / scale}.whole(), terrain, shapes);
    Canvas canvas({{0, 0}, image.size}, font);
    for (Shape& shape : shapes) {
        std::ranges::transform(shape.points, shape.points.begin(),
                               [&](dvec2 point) { return point * scale; });
        const dvec2 first = shape.points.front();
        const double size = shape.size * scale;
        const Srgb color{shape.rgba >> 8U};
        const double opacity = (shape.rgba & 0xFFU) / 255.0;
        if (shape.kind == Shape::Kind::line) {
            canvas.stroke(shape.points, false, size, color, 0, opacity);
        } else if (shape.kind == Shape::Kind::disc) {
            canvas.fill(Box2{first, first}.grown(size), size, color, opacity);
        } else {
            const Text text{shape.text, size, true};
            const dvec2 corner = first - canvas.measure(text) / 2.0;
            for (const dvec2 side : {dvec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
                canvas.write(text, corner + side * scale, {0x3a434f});
            }
            canvas.write(text, corner, color);
        }
    }
    canvas.lay_on(image);
}

/// Draws the buildings' labels. Returns the number of labels in view for which there was no room.
std::size_t add_labels(const Presentation& presentation, const View& view, Annotator& annotator) {
    std::size_t in_view = 0;
    std::size_t drawn = 0;
    for (const PlacedLabel& label : presentation.labels) {
        const std::optional<dvec2> pixel = view.place_in_picture(label.place);
        if (pixel && Box2{{0, 0}, view.size}.distance(*pixel) == 0 && ++in_view <= most_labels) {
            drawn += annotator.add_label(*pixel, label.text) || label.is_optional ? 1 : 0;
        }
    }
    return in_view - drawn;
}

}  // namespace

std::size_t draw_annotations(const Presentation& presentation, const Settings& settings, const Camera& camera,
                             const CaptionFacts& facts, Image& image) {
    const CaptionSettings& caption = settings.caption;
    const bool has_caption = caption.enabled || !caption.title.empty() || !caption.credit.empty();
    const bool has_year = settings.style.legend && facts.year;
    const bool has_legend = settings.style.legend && !presentation.legend.title.empty();
    if (settings.pass != Pass::color || image.encoding != Encoding::display ||
        (!has_caption && !has_legend && !has_year && presentation.labels.empty() && !facts.sun_path)) {
        return 0;
    }
    if (facts.sun_path) {
        add_sun_path(*facts.sun_path, *facts.terrain, camera, caption.font, image);
    }
    if (!presentation.outlines.empty()) {
        add_outlines(presentation, View{camera, image.size}.whole(), image);
    }
    Annotator annotator(caption, image);
    if (has_caption) {
        const std::string credits = credit_line(facts.credits, caption.credit);
        // Beside the town's year, the year of the sun's date would only mislead.
        const bool drops_year = has_year && facts.when.find('-') == 4;
        annotator.add_caption(caption.title, drops_year ? "Sun of " + facts.when.substr(5) : facts.when,
                              facts.is_of_film);
        annotator.add_north_arrow(camera.bearing_deg);
        if (!credits.empty()) {
            annotator.add_credit(credits);
        }
    }
    if (has_year) {
        annotator.add_year(*facts.year);
    }
    if (has_legend) {
        annotator.add_legend(presentation.legend);
    }
    return add_labels(presentation, View{camera, image.size}.whole(), annotator);
}

}  // namespace sunfield
