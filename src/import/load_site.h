#pragma once

#include <functional>
#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"
#include "sunfield/summary.h"

namespace sunfield {

class KeptWork;

struct LoadedSite {
    Site site;
    Summary summary;  ///< The summary, without the figures that are measured later on the mesh.
};

/// Adds buildings to a site, or removes some, with the functions of `site/building_edits.h`. It is called
/// when the buildings and the terrain have been read. Afterwards all buildings are set on the ground, and the
/// land cover and the trees make way for them.
using SiteChange = std::function<void(Site&, Summary&)>;

/// Reads, georeferences, repairs and assembles the inputs into a site, which may have no buildings. Throws
/// InputError for an input that cannot be used. What `kept` holds is not read again.
[[nodiscard]] LoadedSite load_site(std::span<const Input> inputs, const Settings& settings,
                                   std::span<const BuildingEdit> edits, Observer& observer,
                                   const SiteChange& change = {}, KeptWork* kept = nullptr);

}  // namespace sunfield
