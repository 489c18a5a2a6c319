#pragma once

#include "scene/loaded_scene.h"
#include "study/sensors/existing_shade.h"

namespace sunfield {

/// What the runs of one study share when it compares several design options under one rule. The first run
/// chooses the grid and the terrain's triangles, and the others keep to them.
struct SharedWork {
    std::vector<const LoadedScene*> sites;  ///< The site of each run.
    std::optional<double> cell_m;
    Box2 terrain_focus;
    double terrain_spacing_m = 0;
    ExistingShade existing_shade;
};

}  // namespace sunfield
