#include "import/overlaps.h"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>

#include "import/overlay.h"

namespace sunfield {
namespace {

/// Coordinates are often rounded to seven decimals of a degree, which is about a centimetre.
constexpr double same_place_m = 0.03;

/// A point of each building that has a footprint, in strips from south to north, and in each from west to
/// east.
class PointIndex {
public:
    PointIndex(std::span<const Building> buildings, glm::dvec2 (*point_of)(const Footprint&))
        : entries_(buildings.size()) {
        tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
            const glm::dvec2 point =
                buildings[i].footprint.empty() ? glm::dvec2(1e9) : point_of(buildings[i].footprint);
            entries_[i] = {strip_of(point.y), point, i};
        });
        tbb::parallel_sort(entries_, [](const Entry& a, const Entry& b) {
            return std::tie(a.strip, a.point.x, a.building) < std::tie(b.strip, b.point.x, b.building);
        });
    }

    /// Calls `visit` with the point and the index of each in the box, until it returns true.
    bool any_in(const Box2& box, auto visit) const {
        for (int strip = strip_of(box.min.y); strip <= strip_of(box.max.y); ++strip) {
            auto one = std::ranges::lower_bound(
                entries_, std::pair(strip, box.min.x), {},
                [](const Entry& entry) { return std::pair(entry.strip, entry.point.x); });
            for (; one != entries_.end() && one->strip == strip && one->point.x <= box.max.x; ++one) {
                if (one->point.y >= box.min.y && one->point.y <= box.max.y &&
                    visit(one->point, one->building)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Calls `visit` likewise for every building with a footprint, on all cores.
    void for_each(auto visit) const {
        tbb::parallel_for(std::size_t{0}, entries_.size(), [&](std::size_t i) {
            if (entries_[i].point.y < 1e9) {
                visit(entries_[i].point, entries_[i].building);
            }
        });
    }

private:
    struct Entry {
        int strip = 0;
        glm::dvec2 point{0};
        std::size_t building = 0;
    };

    static int strip_of(double y) { return static_cast<int>(std::floor(y / 64)); }

    std::vector<Entry> entries_;
};

/// Those whose centroid is also another's.
std::vector<std::size_t> possible_twins(std::span<const Building> buildings) {
    const PointIndex centres(buildings, centroid);
    tbb::concurrent_vector<std::size_t> found;
    centres.for_each([&](glm::dvec2 centre, std::size_t i) {
        if (centres.any_in(Box2{centre, centre}.grown(same_place_m),
                           [&](glm::dvec2, std::size_t other) { return other != i; })) {
            found.push_back(i);
        }
    });
    return {found.begin(), found.end()};
}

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
    const PointIndex points(buildings, interior_point);
    tbb::concurrent_vector<std::pair<std::size_t, std::size_t>> pairs;
    points.for_each([&](glm::dvec2, std::size_t holder) {
        const Footprint& footprint = buildings[holder].footprint;
        points.any_in(bounds(footprint), [&](glm::dvec2 point, std::size_t held) {
            if (held != holder && contains(footprint, point)) {
                pairs.emplace_back(held, holder);
            }
            return false;
        });
    });
    std::ranges::sort(pairs);
    std::vector<std::vector<std::size_t>> holders(buildings.size());
    for (const auto& [held, holder] : pairs) {
        holders[held].push_back(holder);
    }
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
    std::vector<std::size_t> order = possible_twins(buildings);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::tuple(buildings[i].base_m, buildings[i].height_is_guess, -buildings[i].top_m, i);
    });
    // The first of each shape, by the square metre that its centroid is in or near.
    std::map<std::pair<double, double>, std::vector<std::size_t>> firsts;
    std::map<std::size_t, double> filled_to_m;
    std::size_t dropped = 0;
    for (const std::size_t i : order) {
        Building& building = buildings[i];
        const glm::dvec2 centre = centroid(building.footprint);
        const std::vector<std::size_t>& near = firsts[{std::floor(centre.x), std::floor(centre.y)}];
        const auto twin = std::ranges::find_if(near, [&](std::size_t other) {
            return buildings[other].is_part == building.is_part &&
                   Box2{centre, centre}.grown(same_place_m).distance(centroid(buildings[other].footprint)) ==
                       0 &&
                   have_same_shape(buildings[other].footprint, building.footprint);
        });
        if (twin == near.end()) {
            for (const glm::dvec2 corner : ring_around(Box2{centre, centre}.grown(same_place_m))) {
                std::vector<std::size_t>& list = firsts[{std::floor(corner.x), std::floor(corner.y)}];
                list.insert(list.end(), list.empty() || list.back() != i ? 1 : 0, i);
            }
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
