#include "growth/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "geo/box_tree.h"
#include "site/cover_index.h"
#include "site/polyline.h"

namespace sunfield {

void review_planned_roads(GrowthScenario& scenario) {
    const Site& site = *scenario.start;
    const std::vector<PlannedRoad>& roads = site.study_inputs.growth.roads;
    if (roads.empty()) {
        return;
    }
    std::vector<BoxTree::Item> items;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (!site.buildings[i].footprint.empty()) {
            items.push_back({bounds(site.buildings[i].footprint), i});
        }
    }
    const BoxTree standing(std::move(items));
    std::set<int> years;
    std::set<std::size_t> crossed;
    for (const PlannedRoad& road : roads) {
        years.insert(std::max(road.year, scenario.figures.years.front().year + 1));
        for_each_station(on_the_ground(road.line), 0, 1, [&](const Station& station) {
            const glm::dvec2 place = station.place;
            standing.for_each_in(Box2{place, place}, [&](std::size_t i) {
                if (contains(site.buildings[i].footprint, place)) {
                    crossed.insert(site.buildings[i].group_id);
                }
            });
        });
    }
    scenario.basis.push_back(
        fmt::format("Planned roads open in {}{}, as the field \"year\" says or else at the start. They are "
                    "not counted among "
                    "the new streets, or in the land taken.",
                    *years.begin(), years.size() > 1 ? fmt::format(" to {}", *years.rbegin()) : ""));
    if (!crossed.empty()) {
        scenario.doubts.push_back(fmt::format(
            "planned roads run through {}, and nothing is pulled down for them. Check their lines.",
            counted(crossed.size(), "standing building")));
    }
}

void review_blank_land(GrowthScenario& scenario) {
    const Site& site = *scenario.start;
    if (site.cover.shapes.empty() || !site.study_inputs.boundary.empty()) {
        return;
    }
    const CoverIndex mapped(site.cover.shapes);
    const std::size_t blank = std::ranges::count_if(
        scenario.plots, [&](const NewPlot& plot) { return !mapped.shape_at(centroid({{plot.outline}})); });
    if (5 * blank > scenario.plots.size()) {
        scenario.doubts.push_back(fmt::format(
            "{} of the {} lie where the map shows no land cover. That may be a barracks, a campus, or the "
            "unmapped edge of an extract. Keep growth off it with protected=FILE or boundary=FILE.",
            grouped(blank), counted(scenario.plots.size(), "invented plot")));
    }
}

}  // namespace sunfield
