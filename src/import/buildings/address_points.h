#pragma once

#include <span>

#include "import/land/read_land.h"
#include "site/site.h"

namespace sunfield {

/// Gives each existing building the address that most of the map's address points inside it have.
void take_address_points(std::span<const LandLayer> layers, Site& site);

}  // namespace sunfield
