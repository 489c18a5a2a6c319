#pragma once

#include "import/load_site.h"
#include "import/vector/features.h"

namespace sunfield {

/// Reads when each feature was built and removed, and whether it is invented. Of a growth scenario that is
/// given as a proposal, only the invented buildings are kept.
void read_years(FeatureSet& set, const AttributeTable& attributes, bool is_proposal,
                const Settings& settings);

/// Gives parts the years of their buildings, takes the site back to the year that the settings name, and ends
/// the buildings in whose place an invented one stands. Throws InputError if that year cannot be shown.
void settle_years(const Settings& settings, LoadedSite& loaded);

/// Gives each part that has no date that of its building. `settle_years` does this too.
void date_parts(std::vector<Building>& buildings);

}  // namespace sunfield
