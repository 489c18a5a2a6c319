#pragma once

#include <any>

#include "study/context.h"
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
    std::any of_existing_site;  ///< Whatever else a study has worked out for the site with no proposal.
};

/// Returns the sites of all the options that are compared, or just the run's own.
[[nodiscard]] inline std::vector<const LoadedScene*> sites_of(const StudyContext& context) {
    return context.shared != nullptr ? context.shared->sites : std::vector{&context.loaded};
}

}  // namespace sunfield
