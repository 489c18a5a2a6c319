#include "export/make_exhibit.h"

#include "import/building_names.h"
#include "import/clock.h"

namespace sunfield {

Exhibit make_exhibit(const std::shared_ptr<const Model>& model, const Brief& brief,
                     const std::vector<bool>& attributes) {
    const Site& site = model->site;
    Exhibit exhibit;
    exhibit.scene = {model, &model->scene};
    for (const Building& building : site.buildings) {
        for (const AttributeTable::Entry& entry : site.attributes.row(building.row)) {
            if (attributes[entry.name]) {
                exhibit.attributes.add(site.attributes.names()[entry.name], site.attributes.value(entry));
            }
        }
        exhibit.attributes.commit_row();
        exhibit.height_sources.push_back(building.height_is_guess     ? HeightSource::guess
                                         : building.height_is_storeys ? HeightSource::storeys
                                                                      : HeightSource::stated);
    }
    exhibit.names = building_names(site, resolve(brief.chosen()).style.id_field, attributes);
    exhibit.legend = site.legend;
    exhibit.labels = place_labels(site);
    exhibit.credits = model->summary.credits;
    exhibit.settings = model->scene.heat.exists() ? model->study_settings : brief.chosen();
    const std::vector<std::filesystem::path> files = brief.files();
    exhibit.name = files.empty() ? "site" : files.front().stem().string();

    const SunSettings sun = resolve(exhibit.settings).sun;
    const Moment moment = parse_moment(sun.time, sun.zone, site.origin);
    exhibit.calendar = moment.calendar();
    exhibit.instant = moment.instant;
    return exhibit;
}

}  // namespace sunfield
