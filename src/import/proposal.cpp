#include "import/proposal.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "import/building_names.h"
#include "import/fields.h"
#include "import/overlay.h"

namespace sunfield {
namespace {

struct Overlap {
    double shared_m2 = 0;
    double own_m2 = 0;
};

/// By whole building, for those that reach into the box around the plots.
std::map<std::size_t, Overlap> overlaps_with(const std::vector<const Footprint*>& plots, const Site& site) {
    std::vector<Box2> boxes(plots.size());
    std::ranges::transform(plots, boxes.begin(), [](const Footprint* plot) { return bounds(*plot); });
    Box2 all;
    std::ranges::for_each(boxes, [&](const Box2& box) { all.add(box); });
    std::map<std::size_t, Overlap> found;
    for (const Building& building : site.buildings) {
        const Box2 own = bounds(building.footprint);
        std::vector<const Footprint*> near;
        for (std::size_t i = 0;
             building.phase == Phase::lasting && !all.overlap(own).empty() && i < plots.size(); ++i) {
            if (!boxes[i].overlap(own).empty()) {
                near.push_back(plots[i]);
            }
        }
        if (!near.empty()) {
            found[building.whole].shared_m2 +=
                area(building.footprint) - area(uncovered(building.footprint, near));
        }
    }
    for (const Building& building : site.buildings) {
        if (const auto overlap = found.find(building.whole); overlap != found.end()) {
            overlap->second.own_m2 += area(building.footprint);
        }
    }
    return found;
}

void warn_of_overlap(const std::vector<std::size_t>& some, const char* fate, const Site& site,
                     const Settings& settings, Summary& summary) {
    if (some.empty()) {
        return;
    }
    const Column ids = building_names(site, settings.style.id_field);
    std::vector<std::string> named(some.size());
    std::ranges::transform(some, named.begin(), [&](std::size_t i) { return ids[i]; });
    summary.warnings.push_back(fmt::format("the proposal overlaps {} {} {}: {}.",
                                           counted(some.size(), "building"), fate,
                                           some.size() == 1 ? "it" : "them", list_some(named)));
}

}  // namespace

std::string describe_proposal(const Site& site) {
    std::map<Phase, std::set<std::size_t>> wholes;
    for (const Building& building : site.buildings) {
        if (building.phase != Phase::lasting && !building.footprint.empty()) {
            wholes[building.phase].insert(building.whole);
        }
    }
    return fmt::format("{}, in place of {}", counted(wholes[Phase::proposed].size(), "building"),
                       grouped(wholes[Phase::replaced].size()));
}

void clear_plot(const Settings& settings, Site& site, Summary& summary) {
    std::vector<const Footprint*> plots;
    double plot_m2 = 0;
    for (const Building& building : site.buildings) {
        if (building.phase == Phase::proposed && !building.footprint.empty()) {
            ++summary.buildings.proposed;
            // What starts in the air is an upper part, or stands on a roof.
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
        if (site.survey.boundary.empty()) {
            refuse("proposal.clears_boundary is set, but there is no boundary. Name one as boundary=FILE.");
        }
        plots.push_back(&site.survey.boundary);
    }
    // A neighbour that was drawn a little over the line must not be pulled down for it.
    const std::map<std::size_t, Overlap> overlaps = overlaps_with(plots, site);
    std::vector<std::size_t> clipped;
    std::vector<std::size_t> partly_covered;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        Building& building = site.buildings[i];
        const auto found = overlaps.find(building.whole);
        const Overlap overlap = found == overlaps.end() ? Overlap{0, 1} : found->second;
        if (overlap.shared_m2 > 0.2 * std::min(overlap.own_m2, plot_m2)) {
            building.phase = Phase::replaced;
            ++summary.buildings.replaced;
            partly_covered.insert(partly_covered.end(),
                                  overlap.shared_m2 < 0.6 * overlap.own_m2 && building.whole == i ? 1 : 0, i);
        } else if (overlap.shared_m2 > 1 && building.whole == i) {
            clipped.push_back(i);
        }
    }
    std::erase_if(site.labels, [&](const Label& label) {
        return site.buildings[label.building].phase == Phase::replaced;
    });
    warn_of_overlap(clipped, "by under a fifth, too little to replace", site, settings, summary);
    warn_of_overlap(partly_covered, "only in part, but is taken to replace the whole of", site, settings,
                    summary);
}

}  // namespace sunfield
