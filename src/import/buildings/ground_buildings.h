#pragma once

#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Gives every polygon of every building its `GroundContact`, if the terrain has relief. Heights that are
/// only estimates are raised to clear the ground by a storey, and stated ones that do not clear it are warned
/// of.
void ground_buildings(Site& site, double storey_height_m, Summary& summary);

}  // namespace sunfield
