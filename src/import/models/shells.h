#pragma once

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Gives a building whose shell has its points in the site's metres a footprint and a height, and measures
/// the points from the lowest. The footprint comes out empty if it has no area, or a size that no building
/// has. Returns the size of the box around its points.
glm::dvec3 outline_shell(Building& building);

/// The same for one whose footprint is a ring of its shell's places.
void unfold_shell(Building& building);

/// Moves an outlined shell so that its lowest point is that far above the ground. A negative height sinks it,
/// though not wholly, and what is then underground is cut off.
void raise_shell(Building& building, double height_m);

/// After `ground_buildings`: puts shells at their own elevations where there is terrain, and reports offsets.
void ground_shells(Site& site, const Settings& settings, Summary& summary);

}  // namespace sunfield
