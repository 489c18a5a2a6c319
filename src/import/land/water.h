#pragma once

#include "import/land/land.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// Levels the terrain under the sea and lakes, and gives each level its depths. A site with patches but no
/// terrain gets one flat level. It comes before buildings are seated. Returns true if there is a sea.
bool add_water(Land& land, Site& site, const Settings& settings);

}  // namespace sunfield
