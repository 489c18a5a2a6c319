#include "import/overlaps.h"

#include <cpl_quad_tree.h>
#include <cpl_vsi.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "import/gdal.h"
#include "import/repair.h"

namespace sunfield {
namespace {

/// Coordinates are often rounded to seven decimals of a degree, which is about a centimetre.
constexpr double same_place_m = 0.03;

/// Finds items by their boxes. Searches may run on several threads while nothing is being added.
class BoxIndex {
public:
    explicit BoxIndex(std::span<Building> buildings) : buildings_(buildings) {
        Box2 all;
        for (const Building& building : buildings) {
            all.add(bounds(building.footprint));
        }
        const CPLRectObj extent = rect(all.grown(1));
        tree_.reset(CPLQuadTreeCreate(&extent, nullptr));
        CPLQuadTreeSetMaxDepth(tree_.get(), 12);
    }

    void add(std::size_t index, const Box2& box) {
        const CPLRectObj extent = rect(box);
        CPLQuadTreeInsertWithBounds(tree_.get(), &buildings_[index], &extent);
    }

    [[nodiscard]] std::vector<std::size_t> at(glm::dvec2 point) const {
        const CPLRectObj extent = rect({point, point});
        int count = 0;
        const Owned<void**, VSIFree> found(CPLQuadTreeSearch(tree_.get(), &extent, &count));
        std::vector<std::size_t> indices;
        for (void* building : std::span(found.get(), count)) {
            indices.push_back(static_cast<Building*>(building) - buildings_.data());
        }
        return indices;
    }

private:
    static CPLRectObj rect(const Box2& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

    std::span<Building> buildings_;
    Owned<CPLQuadTree*, CPLQuadTreeDestroy> tree_;
};

/// For footprints that are known to share their centroid.
bool have_same_shape(const Footprint& a, const Footprint& b) {
    const Box2 box_a = bounds(a);
    const Box2 box_b = bounds(b);
    const auto corners_match = [](const Footprint& some, const Footprint& other) {
        bool all = true;
        for_each_point(some, [&](glm::dvec2 point) {
            bool any = false;
            for_each_point(
                other, [&](glm::dvec2 corner) { any = any || glm::distance(point, corner) < same_place_m; });
            all = all && any;
        });
        return all;
    };
    // Comparing every pair of corners is only affordable, and only needed, for simple shapes.
    const bool is_simple = point_count(a) <= 64 && point_count(b) <= 64;
    return glm::distance(box_a.min, box_b.min) < same_place_m &&
           glm::distance(box_a.max, box_b.max) < same_place_m &&
           std::abs(area(a) - area(b)) < same_place_m * glm::length(box_a.size()) &&
           (!is_simple || corners_match(a, b) || corners_match(b, a));
}

/// For each feature, the others that hold a point inside it.
std::vector<std::vector<std::size_t>> find_holders(std::span<Building> buildings) {
    BoxIndex index(buildings);
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].footprint.empty()) {
            index.add(i, bounds(buildings[i].footprint));
        }
    }
    std::vector<std::vector<std::size_t>> holders(buildings.size());
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
        if (buildings[i].footprint.empty()) {
            return;
        }
        const glm::dvec2 point = interior_point(buildings[i].footprint);
        for (const std::size_t other : index.at(point)) {
            if (other != i && contains(buildings[other].footprint, point)) {
                holders[i].push_back(other);
            }
        }
    });
    return holders;
}

bool replaces(const Building& part, const Building& outline) {
    // A part on top of the outline would float without it, and a pillar under it should leave no hole.
    const bool is_above = !outline.height_is_guess && part.base_m >= outline.top_m - same_place_m;
    const bool is_below = !part.height_is_guess && part.top_m <= outline.base_m + same_place_m;
    // A building that is smaller than a part stands on that part, as a tower does on a podium.
    return part.is_part && !outline.is_part && !is_above && !is_below &&
           area(part.footprint) < 1.5 * area(outline.footprint);
}

void name_wholes(std::span<Building> buildings, const std::vector<std::vector<std::size_t>>& holders) {
    const auto root = [&](std::size_t i) {
        while (buildings[i].whole != i) {
            i = buildings[i].whole = buildings[buildings[i].whole].whole;
        }
        return i;
    };
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        buildings[i].whole = i;
    }
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        for (const std::size_t holder : holders[i]) {
            const std::size_t a = root(i);
            const std::size_t b = root(holder);
            buildings[std::max(a, b)].whole = std::min(a, b);
        }
    }
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        buildings[i].whole = root(i);
    }
}

}  // namespace

std::size_t merge_duplicates(std::span<Building> buildings) {
    // From the ground up, and the tallest first; a guessed height never hides a stated one.
    std::vector<std::size_t> order(buildings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::tuple(buildings[i].base_m, buildings[i].height_is_guess, -buildings[i].top_m);
    });

    BoxIndex firsts(buildings);
    std::vector<double> filled_to_m(buildings.size());
    std::size_t dropped = 0;
    for (const std::size_t i : order) {
        Building& building = buildings[i];
        const glm::dvec2 centre = centroid(building.footprint);
        const std::vector<std::size_t> near = firsts.at(centre);
        const auto twin = std::ranges::find_if(near, [&](std::size_t other) {
            return buildings[other].is_part == building.is_part &&
                   have_same_shape(buildings[other].footprint, building.footprint);
        });
        if (twin == near.end()) {
            firsts.add(i, Box2{centre, centre}.grown(same_place_m));
            filled_to_m[i] = building.top_m;
        } else if (building.top_m <= filled_to_m[*twin] + same_place_m ||
                   (building.height_is_guess && building.base_m == 0)) {
            building.footprint.clear();
            ++dropped;
        } else {
            building.base_m = std::max(building.base_m, filled_to_m[*twin]);
            filled_to_m[*twin] = building.top_m;
        }
    }
    return dropped;
}

std::size_t assemble_parts(std::span<Building> buildings) {
    const std::vector<std::vector<std::size_t>> holders = find_holders(buildings);
    name_wholes(buildings, holders);

    std::vector<std::vector<const Footprint*>> covers(buildings.size());
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        Building& part = buildings[i];
        for (const std::size_t holder : holders[i]) {
            const Building& outline = buildings[holder];
            if (!replaces(part, outline)) {
                continue;
            }
            covers[holder].push_back(&part.footprint);
            if (part.height_is_guess && !outline.height_is_guess) {
                part.top_m = outline.top_m;
            }
        }
    }
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
        if (!covers[i].empty()) {
            buildings[i].footprint = uncovered(buildings[i].footprint, covers[i]);
        }
    });
    return covers.size() - std::ranges::count_if(covers, [](const auto& parts) { return parts.empty(); });
}

}  // namespace sunfield
