#pragma once

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// Returns straight streets that run along the long gaps between the real buildings of a site, wherever it
/// has no way yet. `scene` holds the meshes of those buildings.
[[nodiscard]] std::vector<Way> infer_streets(const Scene& scene, const Site& site);

/// Cuts straight streets into pieces, each of which dates from the first building beside it.
[[nodiscard]] std::vector<Way> dated_by_frontage(std::vector<Way> streets,
                                                 const std::vector<Building>& buildings);

}  // namespace sunfield
