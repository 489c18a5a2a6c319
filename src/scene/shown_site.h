#pragma once

#include <memory>

#include "scene/loaded_scene.h"
#include "scene/presentation.h"

namespace sunfield {

/// A loaded site together with the way in which it is shown. Pictures, pages and windows start from this.
struct ShownSite {
    std::shared_ptr<const LoadedScene> loaded;
    std::shared_ptr<const Presentation> presentation;
    Assignments settings;  ///< The settings to draw it with. A study's result overrides some of the user's.
    std::vector<std::string> warnings{};  ///< All that loading, styling and any study have warned of.
};

}  // namespace sunfield
