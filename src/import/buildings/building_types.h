#pragma once

#include "site/site.h"

namespace sunfield {

/// Gives each building the type that its tags name. A part with none takes that of its building's outline.
void read_building_types(Site& site);

}  // namespace sunfield
