#pragma once

#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A site, read and meshed.
struct LoadedScene {
    Site site;
    Summary summary;
    Scene scene;
    Assignments
        study_settings{};  ///< If the scene shows a study, what to draw it with in place of the brief's.
};

}  // namespace sunfield
