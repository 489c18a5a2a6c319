#pragma once

#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A site that has been read and meshed.
struct LoadedScene {
    Site site;
    Summary summary;
    Scene scene;
    /// If the scene shows a study, the settings that override the project's for drawing it.
    Assignments study_settings{};
};

}  // namespace sunfield
