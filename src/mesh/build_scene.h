#pragma once

#include "mesh/extrude.h"
#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

class KeptWork;

/// Builds the meshes of a site in parallel. The result does not depend on the number of cores.
[[nodiscard]] Scene build_scene(const Site& site, KeptWork* kept = nullptr);

/// Returns a scene that has only the site's buildings. `trimmings` is empty, or has one for each building.
[[nodiscard]] Scene mesh_buildings(const Site& site, std::span<const Trimming> trimmings = {});

}  // namespace sunfield
