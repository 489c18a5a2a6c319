#pragma once

#include <memory>

#include "document/project_spec.h"
#include "scene/loaded_scene.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// Returns the bundle that a viewer shows, which shares the scene of `loaded_scene`. `attributes` says, for
/// each of the site's attribute names, whether to include it.
[[nodiscard]] SceneBundle make_bundle(const std::shared_ptr<const LoadedScene>& loaded_scene,
                                      const ProjectSpec& spec, const std::vector<bool>& attributes);

}  // namespace sunfield
