#pragma once

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

class KeptWork;

/// Flattens the terrain under the sea and lakes, and gives each level its water depths. A site with patches
/// but no terrain gets one flat level. Call it before `ground_buildings`. Returns true if there is a sea.
bool add_water(Land& land, Site& site, const Settings& settings, KeptWork* kept = nullptr);

}  // namespace sunfield
