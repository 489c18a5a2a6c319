#include "growth/rebuilding.h"

#include <algorithm>

#include "core/random.h"
#include "geo/box_tree.h"

namespace sunfield {
namespace {

/// A building is worth pulling down only for this many times its floor area.
constexpr double least_gain = 1.9;
constexpr double least_footprint_m2 = 70;
constexpr int least_age = 30;

/// A building is no higher than this many times the side of a square of its area.
constexpr double most_slenderness = 1.5;

/// A smaller building that shares a wall is half of a pair or part of a row, and is not rebuilt alone.
constexpr double least_attached_m2 = 200;

/// A plot, which the data does not give, is taken to reach this far around its building.
constexpr double plot_margin_m = 6;

bool may_be_rebuilt(const Building& building, int year) {
    using enum BuildingType;
    return (building.type <= commercial || building.type == hall) && building.base_m == 0 &&
           !building.is_part && building.footprint.size() == 1 &&
           area(building.footprint) >= least_footprint_m2 && building.years.from <= year - least_age;
}

bool shares_a_wall(const Building& own, const Site& site, const BoxTree& boxes) {
    const RoundedShape shape = RoundedShape::around(tightest_box(own.footprint[0][0]), 0.3);
    return boxes.any_in(shape.bounds(), [&](const BoxTree::Item& item) {
        const Building& other = site.buildings[item.id];
        return &other != &own && other.top_m > own.top_m / 2 &&
               shape.gap_to(RoundedShape::around(tightest_box(other.footprint[0][0]), 0)) <= 0;
    });
}

}  // namespace

std::vector<Rebuild> possible_rebuilds(const Site& site, const GrowthObstacles& obstacles,
                                       const ZoningMap& zoning, int year, int seed) {
    std::vector<int> members(site.buildings.size());
    std::vector<BoxTree::Item> items;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (const Building& building = site.buildings[i]; !building.footprint.empty()) {
            ++members[building.group_id];
            items.push_back({bounds(building.footprint), i});
        }
    }
    const BoxTree boxes(std::move(items));
    std::vector<std::pair<double, Rebuild>> ranked;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        const Building& old = site.buildings[i];
        if (members[old.group_id] != 1 || !may_be_rebuilt(old, year)) {
            continue;
        }
        const Ring& outline = old.footprint[0][0];
        const double area_m2 = area(old.footprint);
        const glm::dvec2 plot_m = 2.0 * (tightest_box(outline).half + plot_margin_m);
        const int storeys =
            std::min(zoning.storeys(zoning.at(outline), area_m2, plot_m.x * plot_m.y).value_or(0),
                     static_cast<int>(most_slenderness * std::sqrt(area_m2) / zoning.storey_m()));
        const int before = storeys_of(old, zoning.storey_m());
        if (storeys < least_gain * before || storeys * zoning.storey_m() <= old.top_m ||
            (area_m2 < least_attached_m2 && shares_a_wall(old, site, boxes)) ||
            !std::ranges::all_of(outline,
                                 [&](glm::dvec2 corner) { return obstacles.is_permitted(corner); })) {
            continue;
        }
        const double age = old.years.from == 0 ? 2 * least_age : std::min(year - old.years.from, 100);
        const bool is_on_street =
            obstacles.touch(RoundedShape::disc(centroid(old.footprint), plot_m.x), by_street);
        const double weight = age * storeys / before * (is_on_street ? 2 : 1);
        // Sorting by exponential waiting times draws by weight, and a building's luck is the same in all
        // scenarios.
        const double wait = -std::log(1 - Random(scramble(seed) + i).between(0, 1)) / weight;
        ranked.push_back(
            {wait,
             {{old.footprint, storeys * zoning.storey_m(), storeys, {}, i}, area_m2 * (storeys - before)}});
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
    std::vector<Rebuild> rebuilds(ranked.size());
    std::ranges::transform(ranked, rebuilds.begin(), [](auto& one) { return std::move(one.second); });
    return rebuilds;
}

}  // namespace sunfield
