#pragma once

#include "scene/scene_bundle.h"
#include "study/result.h"

namespace sunfield {

/// Gives `bundled` the rows of the result's tables as cards show them, and its list of what fails or stands
/// out. Where `bundled_site` names a building otherwise than the tables do, because attributes are left out
/// of a page, the rows take that name. `full_names` are the tables' names for the buildings.
void bundle_tables(const StudyRun& run, const BundledSite& bundled_site,
                   std::span<const std::string> full_names, BundledRun& bundled);

}  // namespace sunfield
