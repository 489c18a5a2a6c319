#pragma once

#include "view/shapes.h"
#include "viewer/viewer_state.h"

namespace sunfield {

/// The compass fills a square of side `compass_px`, which lies `margin_px` from the top right corner.
inline constexpr double compass_px = 104;
inline constexpr double margin_px = 12;

/// Returns the shapes to paint, in order: the outlines of open spaces, the labels, the sun path if it is
/// turned on, what the tool has marked, the probed spot with its sky, and the compass, which shows the sun
/// path too.
[[nodiscard]] Shapes drawing_of(const ViewerState& viewer_state);

/// Adds a line through points of the site, which shows through whatever hides it.
void add_line(const View& view, const std::vector<glm::dvec3>& points, std::uint32_t rgba, double width,
              Shapes& shapes);

}  // namespace sunfield
