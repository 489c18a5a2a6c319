#include "export/page/make_bundle.h"

#include <algorithm>

#include "export/page/bundle_columns.h"
#include "export/page/bundle_tables.h"
#include "export/results/result_style.h"
#include "geo/time_zone.h"
#include "site/attribute_query.h"
#include "site/building_names.h"

namespace sunfield {

namespace {

std::vector<std::string> aliases_of(const Site& site, const std::string& id_field,
                                    const std::vector<bool>& attributes,
                                    const std::vector<std::string>& names) {
    std::vector<std::string> fields = id_fields(site, id_field);
    std::erase_if(fields, [&](const std::string& field) {
        return !is_allowed(site, field, attributes) || !has_field(site.attributes.names(), field);
    });
    const std::vector<std::string> ids = ids_of(site, fields);
    std::vector<std::string> aliases = building_addresses(site, attributes);
    for (std::size_t i = 0; i < aliases.size(); ++i) {
        aliases[i] = (names[i].starts_with(aliases[i]) ? "" : aliases[i]) +
                     (ids[i] == names[i] || ids[i].empty() ? "" : "\n" + ids[i]);
    }
    return aliases;
}

}  // namespace

BundledSite bundle_site(const ShownSite& shown, const std::vector<bool>& attributes) {
    const Site& site = shown.loaded->site;
    BundledSite bundled;
    bundled.scene = {shown.loaded, &shown.loaded->scene};
    bundled.presentation = shown.presentation;
    std::vector<bool> stands(site.buildings.size());
    for (const Building& building : site.buildings) {
        stands[building.group_id] =
            stands[building.group_id] || (!building.footprint.empty() && building.phase != Phase::replaced);
    }
    for (const Building& building : site.buildings) {
        const auto index = static_cast<std::uint32_t>(bundled.height_sources.size());
        for (const AttributeTable::Entry& entry : site.attributes.row(building.row)) {
            if (attributes[entry.name]) {
                bundled.attributes.add(site.attributes.names()[entry.name], site.attributes.value(entry));
            }
        }
        bundled.attributes.commit_row();
        bundled.height_sources.push_back(building.height_is_guess     ? HeightSource::guess
                                         : building.height_is_storeys ? HeightSource::storeys
                                                                      : HeightSource::stated);
        if (building.phase == Phase::proposed) {
            bundled.proposed.push_back(index);
        }
        if (!stands[building.group_id]) {
            bundled.absent.push_back(index);
        }
    }
    const std::string id_field = resolve(shown.settings).style.id_field;
    bundled.names = building_names(site, id_field, attributes);
    bundled.aliases = aliases_of(site, id_field, attributes, bundled.names);
    return bundled;
}

SceneBundle make_bundle(const ShownSite& shown, const ProjectSpec& spec,
                        const std::vector<bool>& attributes) {
    SceneBundle bundle;
    static_cast<BundledSite&>(bundle) = bundle_site(shown, attributes);
    bundle.credits = shown.loaded->summary.credits;
    bundle.settings = shown.settings;
    const std::vector<std::filesystem::path> files = spec.files();
    bundle.name = files.empty() ? "site" : files.front().stem().string();

    const SunSettings sun = resolve(bundle.settings).sun;
    const Moment moment = parse_moment(sun.time, sun.zone, shown.loaded->site.origin);
    bundle.calendar = moment.calendar();
    bundle.instant = moment.instant;
    return bundle;
}

void add_study(const StudyRuns& runs, const std::function<std::string(const StudyRun&)>& option_of,
               const Settings& settings, Observer& observer, SceneBundle& bundle) {
    std::vector<const BundledSite*> sites;
    for (const StudyRun& run : runs) {
        const auto other = std::ranges::find(bundle.other_options, option_of(run), &BundledSite::option);
        sites.push_back(other == bundle.other_options.end() ? &bundle : &*other);
        const ReportText& report = run.result->report;
        BundledRun& bundled = bundle.runs.emplace_back();
        bundled.option = sites.back()->option;
        bundled.rule = run.rule;
        bundled.depends_on_sun = run.result->depends_on_sun;
        bundled.conditions = {report.occasion, report.sky, report.pass_mark};

        std::erase(bundled.conditions, "");
        Presentation marks = marks_of(*run.result, run.loaded->site);
        bundled.labels = std::move(marks.labels);
        bundled.outlines = std::move(marks.outlines);
        const std::vector<std::string> full_names = building_names(run.loaded->site, settings.style.id_field);
        for (PlacedLabel& label : bundled.labels) {
            if (const auto named = std::ranges::find(full_names, label.text);
                !label.is_optional && named != full_names.end()) {
                label.text = sites.back()->names.at(named - full_names.begin());
            }
        }
        bundle_tables(run, *sites.back(), full_names, bundled);
    }
    bundle_columns(runs, sites, settings, observer, bundle.runs);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        bundle.runs[i].layout = layout_of(*runs[i].result, runs[i].loaded->scene.land.terrain);
    }
}

}  // namespace sunfield
