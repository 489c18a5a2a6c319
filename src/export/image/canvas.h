#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/color.h"
#include "core/geometry.h"
#include "core/image.h"

namespace sunfield {

/// Draws shapes, and text in any script, to be composited over a small part of a picture. Positions are in
/// pixels from the picture's top left corner.
class Canvas {
public:
    struct Text {
        std::string words;  ///< Plain text, which is never read as markup.
        double size_px = 16;
        bool bold = false;
        double most_width_px = 1e4;  ///< Longer text wraps.
        int most_lines = 3;          ///< Text that needs more lines ends in an ellipsis.
    };

    /// Creates a canvas that covers `box`. Nothing outside the box is drawn.
    Canvas(const Box2& box, std::string font);

    /// Creates a canvas that draws on a Cairo surface owned by the caller.
    Canvas(void* surface, std::string font);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    [[nodiscard]] glm::dvec2 measure(const Text& text) const;
    void write(const Text& text, glm::dvec2 top_left, Srgb color);
    /// Writes one line about its centre, turned clockwise by `angle` radians, with a white halo that keeps it
    /// legible over a plan.
    void write_on_plan(const Text& text, glm::dvec2 centre, double angle, Srgb color);

    /// Stretches an 8-bit picture over the box. If `jpeg` holds the same picture, a PDF stores those bytes.
    void draw(const Image& image, const Box2& box, const std::string& jpeg = "");

    /// Moves the origin of all that is drawn afterwards.
    void set_origin(glm::dvec2 origin);

    void fill(const Box2& box, double corner_radius, Srgb color, double opacity = 1);
    void fill(const Ring& shape, Srgb color, double opacity = 1);

    /// Fills polygons, leaving their holes clear. `to_canvas` maps their points to the canvas.
    void fill(const Footprint& shapes, const std::function<glm::dvec2(glm::dvec2)>& to_canvas, Srgb color,
              double opacity = 1);
    void stroke(const Ring& line, bool is_closed, double width, Srgb color, double dash = 0,
                double opacity = 1);

    /// Clips drawing to `box` until the next call. An empty box removes the clip.
    void keep_within(const Box2& box);

    /// Composites the canvas over `image`, which must be 8-bit with three or four channels.
    void lay_on(Image& image) const;

private:
    struct Cairo;
    std::unique_ptr<Cairo> cairo_;
};

}  // namespace sunfield
