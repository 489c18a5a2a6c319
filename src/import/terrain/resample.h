#pragma once

#include "core/cells.h"

// These functions work on grids of elevations above the sea, with no gaps. No sampler overshoots the range of
// the cells around the point.

namespace sunfield {

/// Samples a grid bicubically (Catmull-Rom), for cells that are too wide to show cliffs. The result has no
/// creases, and a rounded shore beyond which the sea is exactly 0.
[[nodiscard]] float smooth_at(const Grid<float>& grid, glm::dvec2 point);

/// Samples a grid with a cubic B-spline, which passes near the values rather than through them.
[[nodiscard]] float rounded_at(const Grid<float>& grid, glm::dvec2 point);

/// Samples a grid with a monotone cubic (Fritsch and Carlson, 1980), so that flats stay flat and a step keeps
/// its height and its edges.
[[nodiscard]] float sharp_at(const Grid<float>& grid, glm::dvec2 point);

/// Turns the terraces of values rounded to `quantum` back into slopes. No cell moves by more than half a
/// quantum, and higher steps and cells of exactly 0 stay as they are.
void remove_terraces(Grid<float>& grid, float quantum);

}  // namespace sunfield
