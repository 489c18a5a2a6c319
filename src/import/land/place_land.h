#pragma once

#include <span>

#include "import/land/land.h"
#include "import/land/read_land.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Projects the layers into the site's metres, classifies their features, and closes the coastline into
/// polygons of sea. The layers are left empty.
[[nodiscard]] Land place_land(std::span<LandLayer> layers, const Site& site, const Settings& settings,
                              Summary& summary);

}  // namespace sunfield
