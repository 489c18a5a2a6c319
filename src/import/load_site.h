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
    Summary summary;  ///< But for what is measured on the mesh.
};

/// Reads, places, repairs and assembles the inputs. The site may have no buildings.
[[nodiscard]] LoadedSite load_site(std::span<const Input> inputs, const Settings& settings,
                                   std::span<const BuildingEdit> edits, Observer& observer);

}  // namespace sunfield
