#pragma once

#include <memory>

#include "document/project_spec.h"
#include "scene/loaded_scene.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// It shares the model's scene. `attributes` says, for each of the site's attribute names, whether it goes
/// in.
[[nodiscard]] SceneBundle make_bundle(const std::shared_ptr<const LoadedScene>& loaded_scene,
                                      const ProjectSpec& spec, const std::vector<bool>& attributes);

}  // namespace sunfield
