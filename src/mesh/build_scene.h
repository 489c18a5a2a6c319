#pragma once

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// Builds the meshes of a site in parallel. The result does not depend on the number of cores.
[[nodiscard]] Scene build_scene(const Site& site);

}  // namespace sunfield
