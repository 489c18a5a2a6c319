#pragma once

#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Gives every polygon of every building its `GroundContact`, if the terrain has relief. Raises estimated
/// heights so that they clear the ground by a storey, and warns of stated heights that do not clear it.
void ground_buildings(Site& site, double storey_height_m, Summary& summary);

}  // namespace sunfield
