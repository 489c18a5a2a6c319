#pragma once

#include <memory>

#include "scene/loaded_scene.h"
#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Returns a second scene of the site, with all that decoration invents. The buildings keep their indices.
/// Returns null if there is nothing to decorate, or if the site is too large, which the observer is told.
[[nodiscard]] std::shared_ptr<const Scene> decorate(const LoadedScene& loaded, const Settings& settings,
                                                    Observer& observer);

}  // namespace sunfield
