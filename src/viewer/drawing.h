#pragma once

#include <string>
#include <vector>

#include "viewer/viewer_state.h"

namespace sunfield {

/// A 2D shape for a front end to paint over the picture. Points are in pointer pixels from the window's top
/// left corner.
struct Shape {
    enum class Kind {
        line,
        area,   ///< A filled convex polygon.
        disc,   ///< A filled circle around the one point.
        text,   ///< Text centred on the one point.
        label,  ///< The user's text in a box that stands on the one point.
    };

    Kind kind = Kind::line;
    std::vector<glm::dvec2> points;
    std::uint32_t rgba = 0;
    double size = 1;  ///< A line's width, a disc's radius, or the height of text.
    std::string text{};
};

/// The compass fills a square of side `compass_px`, which lies `margin_px` from the top right corner.
inline constexpr double compass_px = 104;
inline constexpr double margin_px = 12;

/// Returns the shapes to paint, in order: the buildings' labels, the sun path if it is turned on, and the
/// compass, which shows the sun path too.
[[nodiscard]] std::vector<Shape> drawing_of(const ViewerState& viewer_state);

}  // namespace sunfield
