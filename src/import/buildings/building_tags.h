#pragma once

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Gives each building the roof, colours and material that its fields name, as OpenStreetMap spells them or
/// with other punctuation. A part inherits the colours and material that it lacks from its outline.
void read_building_tags(Site& site, const Settings& settings, Summary& summary);

}  // namespace sunfield
