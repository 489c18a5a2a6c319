#include "pipeline/dependencies.h"

#include <algorithm>
#include <utility>

#include "document/drawn_input.h"

namespace sunfield {

SiteFile dependencies_of(Stage stage, const ProjectSpec& spec) {
    SiteFile part = spec.whole();
    // The values are resolved, because a look or a quality may set them.
    const Settings settings = resolve(std::exchange(part.settings, {}));
    for (const Setting& setting : setting_table()) {
        // Trees are drawn bare in the season in which studies take them to be.
        if (setting.affects(stage) || (stage == Stage::style && setting.name == "study.leaf_off")) {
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
        std::erase_if(part.edits, [](const BuildingEdit& edit) {
            return !edit.remove && !edit.height_m && edit.roof.empty() && edit.walls.empty();
        });
        for (BuildingEdit& edit : part.edits) {
            edit = {edit.id, edit.remove,      edit.height_m, {},        false,
                    "",      edit.is_proposed, edit.may_miss, edit.roof, edit.walls};
        }
    }
    return part;
}

SiteFile dependencies_of_decoration(const ProjectSpec& spec) {
    SiteFile part = dependencies_of(Stage::style, spec);
    const Settings settings = resolve(spec.chosen());
    for (const char* name :
         {"render.seed", "facades.bay", "facades.storey", "facades.style", "buildings.variation"}) {
        part.settings.push_back({name, find_setting(name).text(settings)});
    }
    return part;
}

bool are_same(const SiteFile& one, const SiteFile& other) {
    // Reading a site file again makes new copies of its drawn shapes.
    const auto is_same_input = [](const Input& a, const Input& b) {
        const std::optional<DrawnShape> first = drawn_shape(a);
        const std::optional<DrawnShape> second = drawn_shape(b);
        return first && second ? a.role == b.role && drawn_keys(*first) == drawn_keys(*second) : a == b;
    };
    const auto is_same_option = [&](const DesignOption& a, const DesignOption& b) {
        return a.name == b.name && a.edits == b.edits && a.settings == b.settings &&
               std::ranges::equal(a.inputs, b.inputs, is_same_input);
    };
    return std::ranges::equal(one.inputs, other.inputs, is_same_input) && one.settings == other.settings &&
           one.edits == other.edits && std::ranges::equal(one.options, other.options, is_same_option);
}

}  // namespace sunfield
