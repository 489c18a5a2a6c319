#pragma once

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// Meshes a site on all cores. The result does not depend on how many there are.
[[nodiscard]] Scene build_scene(const Site& site);

}  // namespace sunfield
