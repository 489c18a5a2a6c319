#pragma once

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// Adds the ground and the trees to a scene that has its buildings.
void build_landscape(const Site& site, Scene& scene);

}  // namespace sunfield
