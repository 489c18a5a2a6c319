#pragma once

#include "core/grid.h"
#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Derives a building's footprint and height from its shell, whose points must be in the site's metres, and
/// shifts the points so that the lowest is at z = 0. The footprint comes out empty if the shell has no area,
/// or a size that no building has. Returns the size of the shell's bounding box.
glm::dvec3 outline_shell(Building& building);

/// Copies the x and y of a shell's points from the building's footprint, and then calls `outline_shell`. The
/// footprint must be one ring that lists those points in order, projected to the site's metres.
void unfold_shell(Building& building);

/// Returns a grid over a shell, with the highest corner of any face over each cell's centre, or minus
/// infinity.
[[nodiscard]] Grid<float> tops_of(const Shell& shell, double cells_across);

/// Returns the area that a shell covers from above, counted in cells of a thousandth of its width.
[[nodiscard]] double covered_area(const Shell& shell);

/// Moves a shell so that its lowest point is `height_m` above the ground. Call it after `outline_shell`. A
/// negative height must not sink the whole shell, and the part that ends up underground is cut off.
void raise_shell(Building& building, double height_m);

/// Puts shells at their own elevations if there is terrain, and warns if they are clearly off it. Call it
/// after `ground_buildings`.
void ground_shells(Site& site, const Settings& settings, Summary& summary);

}  // namespace sunfield
