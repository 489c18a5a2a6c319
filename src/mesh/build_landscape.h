#pragma once

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

class KeptWork;

/// Adds the ground and the trees to a scene that has its buildings.
void build_landscape(const Site& site, Scene& scene, KeptWork* kept);

[[nodiscard]] Landscape landscape_of(const Site& site, KeptWork* kept = nullptr);

/// Groups trees into the scene's groves, and sets the box around all that stands in it.
void plant_groves(const std::vector<Tree>& trees, const Terrain& terrain, Scene& scene);

}  // namespace sunfield
