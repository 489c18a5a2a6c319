#include "import/buildings/estimate_heights.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/edges.h"
#include "geo/box_tree.h"
#include "import/buildings/building_fields.h"

namespace sunfield {
namespace {

/// With fewer known heights than this, they say more about what was mapped than about the town.
constexpr std::size_t least_known = 20;

/// The most similar neighbours are chosen from at least this many of the nearest.
constexpr std::size_t candidates = 48;
constexpr std::size_t voters = 7;

/// A mapped building with a smaller footprint is taken for an outbuilding.
constexpr double outbuilding_m2 = 35;

struct Traits {
    glm::dvec2 place{0};
    double log_area = 0;
    double log_width = 0;  ///< The logarithm of the area over the perimeter, which tells a slab from a block.
    BuildingType type = BuildingType::unknown;
    bool is_part = false;
};

Traits traits_of(const Building& building) {
    double perimeter_m = 0;
    for (const Polygon& polygon : building.footprint) {
        perimeter_m += perimeter(polygon);
    }
    const double area_m2 = std::max(area(building.footprint), 0.01);
    return {centroid(building.footprint), std::log(area_m2), std::log(area_m2 / perimeter_m), building.type,
            building.is_part};
}

bool is_outbuilding(BuildingType type) {
    return type == BuildingType::garage || type == BuildingType::shed;
}

/// Returns how unlike two buildings are. Twice the area counts about as much as three times the distance.
double unlikeness(const Traits& one, const Traits& other) {
    const bool are_typed = one.type != BuildingType::unknown && other.type != BuildingType::unknown;
    const double of_type = one.type == other.type ? 0 : are_typed ? 1.5 : 0.4;
    return 0.6 * std::log1p(glm::distance(one.place, other.place) / 15) +
           0.7 * std::abs(one.log_area - other.log_area) + 0.7 * std::abs(one.log_width - other.log_width) +
           of_type + (one.is_part == other.is_part ? 0 : 0.7);
}

/// Returns the height that a type usually has, or nothing for a type that comes in every height.
std::optional<double> height_by_type(BuildingType type, double area_m2, double storey_m) {
    switch (type) {
        case BuildingType::garage:
        case BuildingType::shed:
            return storey_m;
        case BuildingType::house:
            return (area_m2 < outbuilding_m2 ? 2 : 2.7) * storey_m;
        case BuildingType::flats:
            return 4.5 * storey_m;
        case BuildingType::hall:
            return (area_m2 < 300 ? 1.7 : 2.7) * storey_m;
        case BuildingType::worship:
            return std::clamp(0.6 * std::sqrt(area_m2), 6.0, 24.0);
        default:
            return std::nullopt;
    }
}

/// The buildings whose heights are known.
class Neighbours {
public:
    explicit Neighbours(const std::vector<Building>& buildings) : tree_(gather(buildings)) {}

    struct Vote {
        double height_m = 0;
        std::size_t of_type = 0;        ///< How many of the voters have the same type.
        double least_size_ratio = 1e9;  ///< The ratio of areas to the voter that is most alike in size.
    };

    /// Returns the median height of the most similar neighbours, in which the more similar count more.
    [[nodiscard]] std::optional<Vote> vote(const Traits& own) const {
        if (known_.size() < least_known) {
            return std::nullopt;
        }
        std::vector<std::pair<double, std::size_t>> ranked;
        for (double reach_m = 40; ranked.size() < std::min(candidates, known_.size()); reach_m *= 1.6) {
            ranked.clear();
            tree_.any_in(Box2{own.place, own.place}.grown(reach_m), [&](const BoxTree::Item& item) {
                ranked.emplace_back(unlikeness(own, known_[item.id].first), item.id);
                return ranked.size() == 20 * candidates;
            });
        }
        std::ranges::partial_sort(ranked, ranked.begin() + voters);
        ranked.resize(voters);
        std::ranges::sort(ranked, {}, [&](const auto& one) { return known_[one.second].second; });
        Vote vote;
        double weight = 0;
        for (const auto& [unlike, id] : ranked) {
            const Traits& other = known_[id].first;
            weight += std::exp(-unlike);
            vote.of_type += other.type == own.type ? 1 : 0;
            vote.least_size_ratio =
                std::min(vote.least_size_ratio, std::exp(std::abs(other.log_area - own.log_area)));
        }
        double sum = 0;
        for (auto voter = ranked.begin(); sum < weight / 2; ++voter) {
            sum += std::exp(-voter->first);
            vote.height_m = known_[voter->second].second;
        }
        return vote;
    }

private:
    std::vector<BoxTree::Item> gather(const std::vector<Building>& buildings) {
        std::vector<BoxTree::Item> items;
        for (const Building& building : buildings) {
            if (!building.height_is_guess && !building.is_canopy && !building.footprint.empty() &&
                building.phase != Phase::proposed) {
                const Traits traits = traits_of(building);
                items.push_back({{traits.place, traits.place}, known_.size()});
                known_.emplace_back(traits, building.top_m);
            }
        }
        return items;
    }

    std::vector<std::pair<Traits, double>> known_;
    BoxTree tree_;
};

bool lacks_height(const Building& building) {
    return building.height_basis == HeightBasis::usual && building.phase != Phase::proposed &&
           !building.footprint.empty();
}

void estimate(Building& building, bool is_mapped, const Neighbours& neighbours, double storey_m) {
    const Traits own = traits_of(building);
    const double area_m2 = std::exp(own.log_area);
    const std::optional<Neighbours::Vote> vote = neighbours.vote(own);
    std::optional<double> usual_m =
        building.is_part ? std::nullopt : height_by_type(own.type, area_m2, storey_m);
    bool trusts_vote =
        vote &&
        (!usual_m || vote->of_type >= 3 ||
         (!is_outbuilding(own.type) && own.type != BuildingType::worship && own.type != BuildingType::hall));
    // Mappers seldom give a shed a height, so its neighbours are no guide unless they are as small.
    if (own.type == BuildingType::unknown && !building.is_part && area_m2 < outbuilding_m2 &&
        (vote ? vote->least_size_ratio > 1.5 : is_mapped)) {
        usual_m = storey_m;
        trusts_vote = false;
    }
    if (std::optional<double> height_m = vote && trusts_vote ? vote->height_m : usual_m) {
        // A building that is far smaller than all those that vote is not made a spire.
        if (vote && trusts_vote && !building.is_part && vote->least_size_ratio > 2) {
            height_m = std::min(*height_m, std::max(1.2 * std::sqrt(area_m2), storey_m));
        }
        building.top_m = std::max(*height_m, building.base_m > 0 ? building.base_m + storey_m : 0);
        building.height_basis = trusts_vote ? HeightBasis::neighbours : HeightBasis::type;
    }
}

}  // namespace

void estimate_heights(Site& site, const ImportSettings& settings) {
    std::vector<Building>& buildings = site.buildings;
    if (settings.default_height_m || std::ranges::none_of(buildings, lacks_height)) {
        return;
    }
    const Neighbours neighbours(buildings);
    const BuildingTagReader tags_of(site.attributes);
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
        if (lacks_height(buildings[i])) {
            estimate(buildings[i], tags_of(buildings[i]).is_mapped_building(), neighbours,
                     settings.storey_height_m);
        }
    });
}

}  // namespace sunfield
