#pragma once

#include "import/load_site.h"
#include "import/roles.h"

namespace sunfield {

/// Reads the footprints, and sets the site's origin by them. Inputs that turn out to hold land move to their
/// lists.
void load_buildings(SortedInputs& inputs, const Settings& settings, LoadedSite& loaded, Observer& observer);

/// Counts it among the others, which stay in order of use.
void add_use(std::vector<HeightFieldUse>& uses, const HeightFieldUse& use);

}  // namespace sunfield
