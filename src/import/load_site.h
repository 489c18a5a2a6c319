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

/// One part of a city whose buildings are in one indexed file. It may have no buildings, and
/// is not refused for that. The site's `city_indices` hold keys that sort as the whole city's buildings do,
/// and the `SiteChange` can turn those into indices.
struct SitePart {
    Box2 window;  ///< The buildings that reach into this box are read. It is in the file's own coordinates.
    Box2 box{};   ///< The same place in the site's metres, around which the terrain is finest.
    bool needs_elevations =
        false;  ///< Whether it is refused if the terrain misses it. Otherwise it is level.
};

/// Reads, georeferences, repairs and assembles the inputs into a site, which may have no buildings. Throws
/// InputError for an input that cannot be used. What `kept` holds is not read again.
[[nodiscard]] LoadedSite load_site(std::span<const Input> inputs, const Settings& settings,
                                   std::span<const BuildingEdit> edits, Observer& observer,
                                   const SiteChange& change = {}, KeptWork* kept = nullptr,
                                   const SitePart* part = nullptr);

}  // namespace sunfield
