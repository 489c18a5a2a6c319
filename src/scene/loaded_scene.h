#pragma once

#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A site that has been read and meshed. Nothing changes it afterwards.
struct LoadedScene {
    Site site;
    Summary summary;
    Scene scene;

    /// Tells whether the site has a past and a future to compare: a proposal, or at least a demolition.
    [[nodiscard]] bool has_proposal() const {
        return summary.buildings.proposed + summary.buildings.replaced > 0;
    }
};

}  // namespace sunfield
