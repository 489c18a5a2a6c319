#pragma once

#include <string>
#include <vector>

#include "viewer/viewer_state.h"

namespace sunfield {

/// Flat shapes for a shell to paint over the picture, in order. Places are pointer pixels from the top left
/// corner.
struct Shape {
    enum class Kind {
        line,
        area,   ///< Convex.
        disc,   ///< Around its one point.
        text,   ///< Centred on its one point.
        label,  ///< A user's text on a card, which stands on its one point.
    };

    Kind kind = Kind::line;
    std::vector<glm::dvec2> points;
    std::uint32_t rgba = 0;
    double size = 1;  ///< A width, a radius, or the height of letters.
    std::string text{};
};

/// The compass is a square of this side, this far from the top right corner.
inline constexpr double compass_px = 104;
inline constexpr double margin_px = 12;

/// The buildings' labels, the sun's path if it is wanted, and the compass, which shows that path too.
[[nodiscard]] std::vector<Shape> drawing_of(const ViewerState& viewer_state);

}  // namespace sunfield
