#include "import/land/plant_trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/random.h"
#include "core/text.h"
#include "import/land/canopy.h"
#include "site/cover_index.h"

namespace sunfield {
namespace {

/// Scattered trunks keep this far from roads, paths, walls and water.
constexpr double clearance_m = 1.2;

/// The limit on the places to try when scattering trees, which matters for long, thin woods.
constexpr double most_tries = 30e6;

std::uint64_t key_of(glm::dvec2 place, double cell_m) {
    const glm::vec<2, std::int64_t> cell(glm::floor(place / cell_m));
    return scramble(static_cast<std::uint64_t>(cell.x)) + static_cast<std::uint64_t>(cell.y);
}

/// Returns a random number from -1 to 1, with a triangular distribution that peaks at 0.
double variation(Random& random) {
    const double first = random.between(-0.5, 0.5);
    return first + random.between(-0.5, 0.5);
}

/// Finds the listed tree nearest to a place.
class Neighbours {
public:
    static constexpr double reach_m = 12;

    Neighbours(const std::vector<ListedTree>& trees, bool with_those_of_option) {
        for (const ListedTree& tree : trees) {
            if (tree.is_of_option && !with_those_of_option) {
                continue;
            }
            // Cells are capped, so that many trees at one spot, as a geocoder leaves, cannot make the search
            // quadratic.
            if (Line& places = cells_[key_of(tree.place, reach_m)]; places.size() < 64) {
                places.push_back(tree.place);
            }
        }
    }

    /// Returns the distance to the nearest listed tree, up to `reach_m`. A tree exactly at `place` does not
    /// count.
    [[nodiscard]] double distance_m(glm::dvec2 place) const {
        double nearest = reach_m;
        for (int i = 0; i < 9 && !cells_.empty(); ++i) {
            const auto cell =
                cells_.find(key_of(place + reach_m * glm::dvec2(glm::ivec2(i % 3, i / 3) - 1), reach_m));
            for (std::size_t j = 0; cell != cells_.end() && j < cell->second.size(); ++j) {
                const double distance = glm::distance(place, cell->second[j]);
                nearest = distance > 0 ? std::min(nearest, distance) : nearest;
            }
        }
        return nearest;
    }

private:
    std::unordered_map<std::uint64_t, Line> cells_;
};

class Planter {
public:
    Planter(const Land& land, const Grid<float>& canopy, Site& site, const Settings& settings)
        : land_(land),
          canopy_(canopy),
          site_(site),
          settings_(settings),
          cover_(site.cover.shapes),
          listed_(land.trees, false),
          with_option_(land.trees, true) {}

    void plant_listed(Summary& summary) {
        std::size_t blocked = 0;
        for (const ListedTree& tree : land_.trees) {
            if (is_blocked(tree.place)) {
                ++blocked;
                continue;
            }
            plant_one(tree);
            ++summary.trees.listed;
            summary.trees.guessed_heights += tree.height_m ? 0 : 1;
        }
        summary.trees.skipped += blocked;
        if (blocked > 0) {
            summary.warnings.push_back(counted(blocked, "tree") +
                                       " left out: inside a building or in water.");
        }
    }

    void plant_canopy(Summary& summary) {
        const std::vector<ListedTree> found = trees_in_canopy(canopy_, max_made_trees);
        for (const ListedTree& tree : found) {
            if (!is_blocked(tree.place) &&
                listed_.distance_m(tree.place) > std::min(tree.crown_m.value() / 2, 8.0)) {
                plant_one(tree);
                ++summary.trees.from_canopy;
            }
        }
        if (found.size() == max_made_trees) {
            summary.warnings.push_back(
                fmt::format("only the tallest {} trees of the canopy were planted. Read a part of it "
                            "with --around LAT,LON,METRES.",
                            grouped(max_made_trees)));
        }
    }

    void plant_woods(Summary& summary) {
        std::vector<std::size_t> woods;
        double wooded_m2 = 0;
        double searched_m2 = 0;
        for (std::size_t i = 0; i < land_.patches.size(); ++i) {
            if (const CoverShape& shape = site_.cover.shapes[i]; shape.kind == CoverKind::wood) {
                woods.push_back(i);
                wooded_m2 += area(shape);
                searched_m2 += bounds(shape).size().x * bounds(shape).size().y;
            }
        }
        const double spacing_m =
            std::max({settings_.trees.wood_spacing_m, std::sqrt(wooded_m2 / max_made_trees),
                      std::sqrt(searched_m2 / most_tries)});
        if (spacing_m > settings_.trees.wood_spacing_m) {
            summary.warnings.push_back(
                fmt::format("the woods were planted {:.1f} m apart, to keep to {} trees. Read a part of "
                            "them with --around LAT,LON,METRES.",
                            spacing_m, grouped(max_made_trees)));
        }
        const std::size_t before = site_.trees.size();
        for (const std::size_t wood : woods) {
            scatter(wood, spacing_m);
        }
        site_.trees.resize(std::min(site_.trees.size(), before + max_made_trees));
        summary.trees.scattered = site_.trees.size() - before;
    }

private:
    /// Tells whether a place is inside a building or an area of water. Roads do not block a listed tree,
    /// because their widths are guesses.
    [[nodiscard]] bool is_blocked(glm::dvec2 place) const {
        const std::optional<std::size_t> top = cover_.shape_at(place);
        const CoverShape* const shape = top ? &site_.cover.shapes[*top] : nullptr;
        return shape != nullptr && !shape->area.empty() &&
               (shape->kind == CoverKind::building || shape->kind == CoverKind::water);
    }

    [[nodiscard]] bool has_room(glm::dvec2 place, double spacing_m) const {
        const auto is_clear = [&](glm::dvec2 step) {
            const CoverKind kind = cover_.kind_at(place + clearance_m * step).value_or(CoverKind::wood);
            return kind == CoverKind::wood || kind == CoverKind::lawn || kind == CoverKind::meadow;
        };
        const bool is_measured =
            canopy_.holds(canopy_.cell_at(place)) && !std::isnan(canopy_[canopy_.cell_at(place)]);
        const bool is_dry = site_.terrain.levels.empty() || land_.mapped.distance(place) == 0 ||
                            site_.terrain.level_at(place).water_depth.at(place) < 0;
        return !is_measured && is_dry && listed_.distance_m(place) > std::min(0.6 * spacing_m, 8.0) &&
               is_clear({1, 0}) && is_clear({-1, 0}) && is_clear({0, 1}) && is_clear({0, -1});
    }

    [[nodiscard]] double conifer_share(glm::dvec2 place, bool is_wild) const {
        const double north = glm::smoothstep(48.0, 64.0, std::abs(site_.origin.lat));
        const double high =
            glm::smoothstep(500.0, 1700.0, unexaggerated(site_.terrain.elevation(place), settings_));
        return settings_.trees.conifers.value_or(glm::mix(0.15, 0.85, std::max(north, high)) *
                                                 (is_wild ? 1 : 0.12));
    }

    static double crown_for(double height_m, TreeKind kind, Random& random) {
        return height_m * (kind == TreeKind::conifer ? 0.4 : 0.7) * (1 + 0.2 * variation(random));
    }

    void add(glm::dvec2 place, double height_m, double crown_m, TreeKind kind) {
        site_.trees.push_back({place, static_cast<float>(height_m), static_cast<float>(crown_m), kind});
    }

    void plant_one(const ListedTree& tree) {
        Random random(key_of(tree.place, 0.1));
        // No conifer is much wider than half its height.
        const bool is_wide = tree.height_m && tree.crown_m > 0.6 * *tree.height_m;
        const bool may_be_conifer = !is_wide || settings_.trees.conifers;
        const bool is_conifer = random.chance(conifer_share(tree.place, false)) && may_be_conifer;
        const TreeKind kind = tree.kind.value_or(is_conifer ? TreeKind::conifer : TreeKind::broadleaf);
        double usual_m = settings_.trees.height_m;
        if (tree.crown_m) {
            usual_m = std::min(*tree.crown_m * (kind == TreeKind::conifer ? 2.4 : 1.4), 35.0);
        } else if (tree.trunk_m) {
            usual_m = 2 + 24 * (1 - std::exp(-2 * *tree.trunk_m));
        }
        const double room_m =
            std::max(1.4 * (tree.is_of_option ? with_option_ : listed_).distance_m(tree.place), 3.5);
        const bool is_crowded = !tree.crown_m && room_m < 1.4 * Neighbours::reach_m;
        usual_m = is_crowded && !tree.trunk_m ? std::min(usual_m, usual_m / 3 + 1.2 * room_m) : usual_m;
        const double height_m = tree.height_m.value_or(usual_m * (1 + 0.3 * variation(random)));
        const double crown_m = tree.crown_m.value_or(crown_for(height_m, kind, random));
        add(tree.place, height_m, is_crowded ? std::min(crown_m, room_m) : crown_m, kind);
        site_.trees.back().is_palm = tree.is_palm;
    }

    /// Scatters trees in a wood, with one try in each cell of a jittered, staggered lattice that all woods
    /// share.
    void scatter(std::size_t wood, double spacing_m) {
        const Box2 box = bounds(site_.cover.shapes[wood]).grown(spacing_m);
        const glm::ivec2 first(glm::floor(box.min / spacing_m));
        const glm::ivec2 last(glm::floor(box.max / spacing_m));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                Random random(key_of({x, y}, 1));
                const glm::dvec2 jitter{random.between(-0.42, 0.42), random.between(-0.45, 0.45)};
                const glm::dvec2 place = (glm::dvec2(x + (y % 2 == 0 ? 0 : 0.5), y) + jitter) * spacing_m;
                if (!random.chance(0.04) && cover_.shape_at(place) == wood && has_room(place, spacing_m)) {
                    plant_wild(place, land_.patches[wood].conifers, spacing_m, random);
                }
            }
        }
    }

    /// Plants one tree of a wood. The trees of a stand, some 50 m across, tend to share their kind and age.
    void plant_wild(glm::dvec2 place, std::optional<double> conifers, double spacing_m, Random& random) {
        const glm::dvec2 stray{random.between(-20, 20), random.between(-20, 20)};
        Random stand(key_of(place + stray, 50) + 1);
        const double age = variation(stand);
        const bool is_conifer =
            (random.chance(0.6) ? stand : random).chance(conifers.value_or(conifer_share(place, true)));
        const TreeKind kind = is_conifer ? TreeKind::conifer : TreeKind::broadleaf;
        const double height_m =
            settings_.trees.height_m * (is_conifer ? 1.3 : 1.15) * (1 + 0.2 * age + 0.3 * variation(random));
        // Crowns spread toward a closed canopy.
        const double crown_m = crown_for(height_m, kind, random);
        add(place, height_m, std::clamp((is_conifer ? 0.9 : 1.3) * spacing_m, 0.8 * crown_m, 1.25 * crown_m),
            kind);
    }

    const Land& land_;
    const Grid<float>& canopy_;
    Site& site_;
    const Settings& settings_;
    CoverIndex cover_;
    Neighbours listed_;  ///< The trees of a design option are left out, so that they change no existing one.
    Neighbours with_option_;
};

}  // namespace

void plant_trees(const Land& land, const Grid<float>& canopy, Site& site, const Settings& settings,
                 Summary& summary) {
    if (!settings.trees.enabled || (land.trees.empty() && land.patches.empty() && canopy.values.empty())) {
        return;
    }
    Planter planter(land, canopy, site, settings);
    planter.plant_listed(summary);
    planter.plant_canopy(summary);
    planter.plant_woods(summary);
    summary.trees.count = site.trees.size();
    for (const Tree& tree : site.trees) {
        summary.trees.conifers += tree.kind == TreeKind::conifer ? 1 : 0;
        summary.trees.max_height_m = std::max<double>(summary.trees.max_height_m, tree.height_m);
    }
}

}  // namespace sunfield
