#pragma once

#include <memory>

#include "document/project_spec.h"
#include "scene/scene_bundle.h"
#include "scene/shown_site.h"
#include "study/result.h"

namespace sunfield {

/// Returns one site of a bundle, which shares the scene and the presentation of `shown`. `attributes` says,
/// for each of the site's attribute names, whether to include it.
[[nodiscard]] BundledSite bundle_site(const ShownSite& shown, const std::vector<bool>& attributes);

/// Returns the bundle of that one site, with no options and no study.
[[nodiscard]] SceneBundle make_bundle(const ShownSite& shown, const ProjectSpec& spec,
                                      const std::vector<bool>& attributes);

/// Adds the results of a study to a bundle that has the site of each run. `option_of` gives the name that the
/// bundle has for a run's site.
void add_study(const StudyRuns& runs, const std::function<std::string(const StudyRun&)>& option_of,
               const Settings& settings, Observer& observer, SceneBundle& bundle);

}  // namespace sunfield
