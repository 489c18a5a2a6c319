#pragma once

#include <span>

#include "import/land/land.h"
#include "import/land/read_land.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Brings the layers into the site's metres, finds what each feature is, and closes the sea. It uses them up.
[[nodiscard]] Land place_land(std::span<LandLayer> layers, const Site& site, const Settings& settings,
                              Summary& summary);

}  // namespace sunfield
