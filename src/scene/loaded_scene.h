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
};

}  // namespace sunfield
