#include "import/buildings/proposal.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/text.h"
#include "geo/box_tree.h"
#include "geo/polygon_ops.h"
#include "geo/repair.h"
#include "site/attribute_query.h"
#include "site/building_names.h"

namespace sunfield {
namespace {

struct Overlap {
    double shared_m2 = 0;
    double own_m2 = 0;
};

/// Returns the overlap of each whole building that comes near the plots.
std::map<std::size_t, Overlap> overlaps_with(const std::vector<const Footprint*>& plots, const Site& site) {
    // The plots are merged once, so that a building meets only a few polygons however many lie on top of each
    // other.
    Footprint merged;
    for (const Footprint* plot : plots) {
        merged.insert(merged.end(), plot->begin(), plot->end());
    }
    repair(merged);
    std::vector<BoxTree::Item> boxes;
    for (const Polygon& polygon : merged) {
        boxes.push_back({bounds({polygon}), boxes.size()});
    }
    const BoxTree tree(std::move(boxes));

    std::map<std::size_t, Overlap> found;
    for (const Building& building : site.buildings) {
        Footprint near;
        tree.for_each_in(building.phase == Phase::lasting ? bounds(building.footprint) : Box2(),
                         [&](std::size_t polygon) { near.push_back(merged[polygon]); });
        if (!near.empty()) {
            found[building.group_id].shared_m2 +=
                area(building.footprint) - area(uncovered(building.footprint, {&near}));
        }
    }
    for (const Building& building : site.buildings) {
        if (const auto overlap = found.find(building.group_id); overlap != found.end()) {
            overlap->second.own_m2 += area(building.footprint);
        }
    }
    return found;
}

void warn_of_overlap(const std::vector<std::size_t>& some, const char* fate, const char* remedy,
                     const Site& site, const Settings& settings, Summary& summary) {
    if (some.empty()) {
        return;
    }
    const Column ids = building_names(site, settings.style.id_field);
    std::vector<std::string> named(some.size());
    std::ranges::transform(some, named.begin(), [&](std::size_t i) { return ids[i]; });
    summary.warnings.push_back(fmt::format("the proposal overlaps {} {} {}: {}.{}",
                                           counted(some.size(), "building"), fate,
                                           some.size() == 1 ? "it" : "them", list_some(named), remedy));
}

}  // namespace

void clear_plot(const Settings& settings, Site& site, Summary& summary) {
    std::vector<const Footprint*> plots;
    double plot_m2 = 0;
    for (const Building& building : site.buildings) {
        if (building.phase == Phase::proposed && !building.footprint.empty()) {
            ++summary.buildings.proposed;
            // A feature that starts in the air is an upper part or stands on a roof, so it clears no plot.
            if (building.base_m < 2) {
                plots.push_back(&building.footprint);
                plot_m2 += area(building.footprint);
            }
        }
    }
    if (summary.buildings.proposed == 0) {
        return;
    }
    if (settings.proposal.clears_boundary) {
        if (site.study_inputs.boundary.empty()) {
            refuse("proposal.clears_boundary is set, but there is no boundary. Name one as boundary=FILE.");
        }
        plots.push_back(&site.study_inputs.boundary);
    }
    // A neighbour that was drawn a little over the line must not be pulled down for it.
    const std::map<std::size_t, Overlap> overlaps = overlaps_with(plots, site);
    std::vector<std::size_t> clipped;
    std::vector<std::size_t> partly_covered;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        Building& building = site.buildings[i];
        const auto found = overlaps.find(building.group_id);
        const Overlap overlap = found == overlaps.end() ? Overlap{0, 1} : found->second;
        if (building.phase != Phase::lasting || building.years.has_end()) {
            continue;
        }
        if (overlap.shared_m2 > 0.2 * std::min(overlap.own_m2, plot_m2)) {
            building.phase = Phase::replaced;

            if (overlap.shared_m2 < 0.6 * overlap.own_m2 && building.group_id == i) {
                partly_covered.push_back(i);
            }
        } else if (overlap.shared_m2 > 1 && building.group_id == i) {
            clipped.push_back(i);
        }
    }
    warn_of_overlap(clipped, "by under a fifth, too little to replace", "", site, settings, summary);
    warn_of_overlap(partly_covered, "only in part, but is taken to replace the whole of",
                    " To keep a building, cut its footprint out of the proposal, or give the part on top of "
                    "it a min_height.",
                    site, settings, summary);
}

}  // namespace sunfield
