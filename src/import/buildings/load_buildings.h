#pragma once

#include "import/load_site.h"
#include "import/roles.h"

namespace sunfield {

/// Reads the footprints, and sets the site's origin from them. Inputs that turn out to hold land cover or
/// trees are moved to those lists of `inputs`.
void load_buildings(SortedInputs& inputs, const Settings& settings, LoadedSite& loaded, Observer& observer,
                    KeptWork* kept);

/// Adds `use` to `uses`, merging it with an entry of the same field and unit. The list stays sorted with the
/// most used first.
void add_use(std::vector<HeightFieldUse>& uses, const HeightFieldUse& use);

}  // namespace sunfield
