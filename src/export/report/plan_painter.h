#pragma once

#include "export/report/paper.h"
#include "site/site.h"

namespace sunfield {

inline constexpr Srgb space_green{0x3f8a4a};
inline constexpr Srgb space_fill{0xdcebd3};
inline constexpr Srgb boundary_red{0xd61f26};

/// Paints a plan of the site in a frame on the paper. Places are in the site's metres, and widths and sizes
/// in millimetres. A label is left out where an earlier one or a marker has taken its room.
class PlanPainter {
public:
    /// Clips to the frame and paints the land, with its cover and open spaces.
    PlanPainter(const Site& site, const Box2& ground, const Box2& frame, Canvas& canvas);

    /// Removes the clip, and draws the frame.
    void finish();

    void fill(const Footprint& shapes, Srgb color, double opacity = 1);
    void outline(const Footprint& shapes, double width_mm, Srgb color, double dash_mm = 0);
    /// Draws a line whose width is in the site's metres.
    void line(const Ring& points, double width_m, Srgb color);
    void dot(glm::dvec2 place, double radius_mm, Srgb color);

    void paint_trees();

    /// Paints the buildings of one phase from the lowest up, so that taller ones hide lower ones.
    void paint_buildings(Phase phase, Srgb color);

    /// Outlines the buildings that the proposal replaces, in dashes.
    void outline_replaced();

    /// Outlines the open spaces and the site's boundary.
    void outline_spaces();

    /// Returns whether the label found room.
    bool label(glm::dvec2 place, const std::string& text, double size_mm, Srgb color, bool is_bold = false,
               double angle = 0);

    /// Draws a number in a disc, which is moved aside on a leader if need be, and never left out.
    void marker(glm::dvec2 place, const std::string& text, Srgb color);

    /// Names the open spaces, and then the streets.
    void label_places();

    /// Writes its height on each building of the phase that has room for it. A guess is marked with a tilde.
    void label_heights(Phase phase);

private:
    [[nodiscard]] double gain() const { return frame_.size().x / ground_.size().x; }
    [[nodiscard]] glm::dvec2 on_canvas(glm::dvec2 place) const;
    [[nodiscard]] Ring on_canvas(Ring line) const;
    [[nodiscard]] bool shows(const Footprint& shapes) const;
    [[nodiscard]] bool is_free(const Box2& box) const;
    void paint_land();
    void label_streets();

    const Site& site_;
    Box2 ground_;
    Box2 frame_;
    Canvas& canvas_;
    std::vector<Box2> taken_;
};

/// Draws a scale bar for 1:`scale`, at most `longest_mm` long, with its figures above it. Returns its length.
double draw_scale_bar(int scale, double longest_mm, glm::dvec2 start, Canvas& canvas);

/// Draws a north arrow that is `height_mm` high, with its N above `tip`. `north` is in the site's axes.
void draw_north_arrow(glm::dvec2 north, double height_mm, glm::dvec2 tip, Canvas& canvas);

}  // namespace sunfield
