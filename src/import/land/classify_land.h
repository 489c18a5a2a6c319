#pragma once

#include "import/land/land.h"
#include "import/land/read_land.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Reads the features of one layer, which are in metres, into patches, trees and lines of coast.
void sort_land(LandLayer& layer, Land& land, std::vector<Line>& coast);

/// Puts the patches in the order of painting, and makes them the site's cover, with the ground under the
/// buildings last. The patches keep all but their shapes.
void lay_cover(Land& land, Site& site, CoverSummary& summary);

}  // namespace sunfield
