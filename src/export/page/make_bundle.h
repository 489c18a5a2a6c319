#pragma once

#include <memory>

#include "document/project_spec.h"
#include "scene/scene_bundle.h"
#include "scene/shown_site.h"

namespace sunfield {

/// Returns the bundle that a viewer shows, which shares the scene and the presentation of `shown`.
/// `attributes` says, for each of the site's attribute names, whether to include it.
[[nodiscard]] SceneBundle make_bundle(const ShownSite& shown, const ProjectSpec& spec,
                                      const std::vector<bool>& attributes);

}  // namespace sunfield
