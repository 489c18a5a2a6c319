#include "growth/rebuilding.h"

#include <algorithm>

#include "core/random.h"

namespace sunfield {
namespace {

/// A building is worth pulling down only for this many times its floor area.
constexpr double least_gain = 1.9;
constexpr double least_footprint_m2 = 70;
constexpr int least_age = 30;

/// A building is no higher than this many times the side of a square of its area.
constexpr double most_slenderness = 2;

/// A plot, which the data does not give, is taken to reach this far around its building.
constexpr double plot_margin_m = 6;

bool may_be_rebuilt(const Building& building, int year) {
    using enum BuildingType;
    return (building.type <= commercial || building.type == hall) && building.base_m == 0 &&
           !building.is_part && building.footprint.size() == 1 &&
           area(building.footprint) >= least_footprint_m2 && building.years.from <= year - least_age;
}

}  // namespace

std::vector<Rebuild> possible_rebuilds(const Site& site, const GrowthObstacles& obstacles,
                                       const ZoningMap& zoning, int year, int seed) {
    std::vector<int> members(site.buildings.size());
    for (const Building& building : site.buildings) {
        members[building.group_id] += building.footprint.empty() ? 0 : 1;
    }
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
