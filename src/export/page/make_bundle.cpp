#include "export/page/make_bundle.h"

#include "geo/time_zone.h"
#include "site/building_names.h"

namespace sunfield {

SceneBundle make_bundle(const ShownSite& shown, const ProjectSpec& spec,
                        const std::vector<bool>& attributes) {
    const Site& site = shown.loaded->site;
    SceneBundle bundle;
    bundle.scene = {shown.loaded, &shown.loaded->scene};
    for (const Building& building : site.buildings) {
        for (const AttributeTable::Entry& entry : site.attributes.row(building.row)) {
            if (attributes[entry.name]) {
                bundle.attributes.add(site.attributes.names()[entry.name], site.attributes.value(entry));
            }
        }
        bundle.attributes.commit_row();
        bundle.height_sources.push_back(building.height_is_guess     ? HeightSource::guess
                                        : building.height_is_storeys ? HeightSource::storeys
                                                                     : HeightSource::stated);
    }
    bundle.names = building_names(site, resolve(spec.chosen()).style.id_field, attributes);
    bundle.presentation = shown.presentation;
    bundle.credits = shown.loaded->summary.credits;
    bundle.settings = shown.settings;
    const std::vector<std::filesystem::path> files = spec.files();
    bundle.name = files.empty() ? "site" : files.front().stem().string();

    const SunSettings sun = resolve(bundle.settings).sun;
    const Moment moment = parse_moment(sun.time, sun.zone, site.origin);
    bundle.calendar = moment.calendar();
    bundle.instant = moment.instant;
    return bundle;
}

}  // namespace sunfield
