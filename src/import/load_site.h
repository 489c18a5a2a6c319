#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"
#include "sunfield/summary.h"

namespace sunfield {

struct LoadedSite {
    Site site;
    Summary summary;  ///< The summary, without the figures that are measured later on the mesh.
};

/// Reads, georeferences, repairs and assembles the inputs into a site, which may have no buildings. Throws
/// InputError for an input that cannot be used.
[[nodiscard]] LoadedSite load_site(std::span<const Input> inputs, const Settings& settings,
                                   std::span<const BuildingEdit> edits, Observer& observer);

}  // namespace sunfield
