#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// A 2D shape to paint over a picture. Points are in pointer pixels from the top left corner.
struct Shape {
    enum class Kind {
        line,
        area,   ///< A filled convex polygon.
        disc,   ///< A filled circle around the one point.
        text,   ///< Text centred on the one point.
        label,  ///< The user's text in a box that stands on the one point. Past `widest_label_px` it ends in
                ///< an ellipsis.
    };

    Kind kind = Kind::line;
    std::vector<glm::dvec2> points;
    std::uint32_t rgba = 0;
    double size = 1;  ///< A line's width, a disc's radius, or the height of text.
    std::string text{};
};

using Shapes = std::vector<Shape>;

inline constexpr double widest_label_px = 240;

/// The colours of the shapes, as 0xRRGGBBAA.
namespace ink {
inline constexpr std::uint32_t slate = 0x141a22d8;
inline constexpr std::uint32_t shade = 0x141a2250;
inline constexpr std::uint32_t white = 0xffffffff;
inline constexpr std::uint32_t faint = 0xffffffb0;
inline constexpr std::uint32_t amber = 0xffc23dff;
}  // namespace ink

}  // namespace sunfield
