#include "pipeline/dependencies.h"

#include <algorithm>
#include <utility>

namespace sunfield {

SiteFile dependencies_of(Stage stage, const ProjectSpec& spec) {
    SiteFile part = spec.whole();
    // The values are resolved, because a look or a quality may set them.
    const Settings settings = resolve(std::exchange(part.settings, {}));
    for (const Setting& setting : setting_table()) {
        if (setting.affects(stage)) {
            part.settings.push_back({setting.name, setting.text(settings)});
        }
    }
    if (stage != Stage::frame) {
        part.keyframes.clear();
        part.views.clear();
    }
    if (stage == Stage::import || stage == Stage::style) {
        part.options.clear();
    }
    if (stage == Stage::import || stage == Stage::study) {
        std::erase_if(part.edits, [](const BuildingEdit& edit) { return !edit.remove && !edit.height_m; });
        for (BuildingEdit& edit : part.edits) {
            edit = {edit.id, edit.remove, edit.height_m, {}, false, "", edit.is_proposed};
        }
    }
    return part;
}

bool are_same(const SiteFile& one, const SiteFile& other) {
    return one.inputs == other.inputs && one.settings == other.settings && one.edits == other.edits &&
           one.options == other.options;
}

}  // namespace sunfield
