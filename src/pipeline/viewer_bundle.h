#pragma once

#include "pipeline/pipeline.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// What a viewer is given, with the sites that it was made from.
struct ViewerBundle {
    SceneBundle bundle;
    std::map<std::string, ShownSite>
        sites;  ///< The site of each option, by the name that the bundle has for it.
    std::vector<std::string> warnings;
};

/// Returns the existing site and each option, their named views, and the results of `study` unless that is
/// empty. For a page, only the attributes that `export.attributes` names are included.
[[nodiscard]] ViewerBundle bundle_for_viewer(const ProjectSpec& spec, std::string_view study,
                                             bool is_for_page, Pipeline& pipeline, Observer& observer);

}  // namespace sunfield
