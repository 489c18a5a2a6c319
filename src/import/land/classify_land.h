#pragma once

#include "import/land/land.h"
#include "import/land/read_land.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Classifies the features of one layer, which must be in metres, into patches, trees and coastlines.
void sort_land(LandLayer& layer, Land& land, std::vector<Line>& coast);

/// Sorts the patches into painting order and moves their shapes into the site's cover, followed by the ground
/// under the buildings. The patches keep everything but their shapes.
void lay_cover(Land& land, Site& site, CoverSummary& summary);

}  // namespace sunfield
