#include "load/load_scene.h"

#include <fmt/format.h>

#include "mesh/build_scene.h"
#include "platform/platform.h"
#include "site/building_history.h"
#include "site/building_names.h"

namespace sunfield {

LoadedScene mesh_site(LoadedSite loaded, Observer& observer, KeptWork* kept) {
    auto& [site, summary] = loaded;
    observer.progress("Meshing", -1);
    Scene scene = build_scene(site, kept);
    set_former_aside(site);
    // The memory that reading and meshing freed would otherwise stay resident beside the graphics driver's
    // copy of the scene.
    platform::return_free_memory();
    const Measures measures = measure(scene);
    summary.buildings.footprint_area_m2 = measures.roof_area_m2;
    summary.buildings.volume_m3 = measures.volume_m3;
    summary.buildings.flattened_roofs += scene.flattened_roofs;
    if (scene.flattened_roofs > 0) {
        summary.warnings.push_back(fmt::format("{} could not be given the shape named, and stayed flat.",
                                               counted(scene.flattened_roofs, "roof")));
    }
    return {std::move(site), std::move(summary), std::move(scene)};
}

LoadedScene load_scene(const ProjectSpec& spec, Observer& observer, const SiteChange& change,
                       KeptWork* kept) {
    const SiteFile all = spec.whole();
    LoadedScene loaded = mesh_site(
        load_site(all.inputs, resolve(all.settings), all.edits, observer, change, kept), observer, kept);
    const Site& site = loaded.site;
    const Summary& summary = loaded.summary;
    if (summary.buildings.count > 0) {
        observer.note(fmt::format("Read {}. Heights: {}", counted(summary.buildings.count, "building"),
                                  describe_heights(summary.buildings)));
    }
    if (const std::optional<int> year = resolve(all.settings).history.year) {
        const auto count = [&](const auto& counts) {
            return grouped(std::ranges::count_if(site.buildings, [&](const Building& building) {
                return !building.footprint.empty() && counts(building.years);
            }));
        };
        observer.note(fmt::format("As of {}: {} stand, of which {} have no date", *year,
                                  count([](Years) { return true; }),
                                  count([](Years years) { return years.from == 0; })));
    }
    if (summary.buildings.proposed + summary.buildings.replaced > 0) {
        observer.note(fmt::format("Proposal: {}; {:.1f} m high, with {} m² of floor", describe_proposal(site),
                                  summary.buildings.proposal_height_m,
                                  grouped(std::lround(summary.buildings.proposal_floor_area_m2))));
    }
    if (const std::optional<TerrainSummary>& terrain = summary.terrain) {
        observer.note(fmt::format("Terrain from {:.1f} to {:.1f} m", terrain->min_m, terrain->max_m));
    }
    for (const auto& [subject, text] : {std::pair("Land cover", describe_cover(summary.cover)),
                                        std::pair("Trees", describe_trees(summary.trees)),
                                        std::pair("Credit what you publish", join(summary.credits))}) {
        if (!text.empty()) {
            observer.note(fmt::format("{}: {}", subject, text));
        }
    }
    for (const std::string& warning : summary.warnings) {
        observer.warning(warning);
    }
    return loaded;
}

}  // namespace sunfield
