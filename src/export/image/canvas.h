#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/color.h"
#include "core/geometry.h"
#include "core/image.h"

namespace sunfield {

/// Shapes and text in any script, laid over a small part of a picture. Places are pixels from the picture's
/// top left corner.
class Canvas {
public:
    struct Text {
        std::string words;  ///< Never read as markup.
        double size_px = 16;
        bool bold = false;
        double most_width_px = 1e4;  ///< Longer text wraps.
        int most_lines = 3;          ///< Then it ends in an ellipsis.
    };

    /// Nothing outside `box` is drawn.
    Canvas(const Box2& box, std::string font);

    /// Draws on a Cairo surface that is someone else's.
    Canvas(void* surface, std::string font);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    [[nodiscard]] glm::dvec2 measure(const Text& text) const;
    void write(const Text& text, glm::dvec2 top_left, Srgb color);
    void fill(const Box2& box, double corner_radius, Srgb color, double opacity = 1);
    void fill(const Ring& shape, Srgb color, double opacity = 1);

    /// Holes stay clear. `to_canvas` takes their points to the card's.
    void fill(const Footprint& shapes, const std::function<glm::dvec2(glm::dvec2)>& to_canvas, Srgb color,
              double opacity = 1);
    void stroke(const Ring& line, bool is_closed, double width, Srgb color, double dash = 0);

    /// Until the next call, nothing is drawn outside the box. An empty one frees all.
    void keep_within(const Box2& box);

    /// The image must be in bytes, with three or four channels.
    void lay_on(Image& image) const;

private:
    struct Cairo;
    std::unique_ptr<Cairo> cairo_;
};

}  // namespace sunfield
