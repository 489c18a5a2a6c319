#include "import/buildings/parts.h"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "geo/box_tree.h"
#include "geo/polygon_ops.h"
#include "import/buildings/building_groups.h"

namespace sunfield {
namespace {

/// Coordinates are often rounded to seven decimals of a degree, which is about a centimetre.
constexpr double same_place_m = 0.03;

/// A part belongs to one outline, or to a few copies of it. This limit keeps a heap of outlines affordable.
constexpr std::size_t most_outlines_of_a_part = 8;

/// Returns the indices of the buildings that share their centroid with another, and so may be duplicates.
std::vector<std::size_t> possible_twins(std::span<const Building> buildings) {
    const BoxTree centres(point_of_each(buildings, centroid));
    tbb::concurrent_vector<std::size_t> found;
    tbb::parallel_for(std::size_t{0}, centres.items().size(), [&](std::size_t i) {
        const BoxTree::Item& one = centres.items()[i];
        if (centres.any_in(one.box.grown(same_place_m),
                           [&](const BoxTree::Item& other) { return other.id != one.id; })) {
            found.push_back(one.id);
        }
    });
    return {found.begin(), found.end()};
}

/// Tells whether two footprints match to within `same_place_m`. They must be known to share their centroid.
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

/// Remembers the first building of each shape. Buildings are indexed by their bounds, so that few ever need
/// to be compared.
class ShapeIndex {
public:
    explicit ShapeIndex(std::span<const Building> buildings) : buildings_(buildings) {}

    /// Returns an earlier building of the same shape and kind. If there is none, adds this one to the index
    /// and returns it.
    std::size_t first_like(std::size_t index) {
        const Building& building = buildings_[index];
        const Box2 box = bounds(building.footprint);
        const glm::dvec4 sides(box.min, box.max);
        const Entry entry{index, centroid(building.footprint), sides};
        for (const Entry& other : cells_[cell_of(sides)]) {
            if (glm::all(glm::lessThanEqual(glm::abs(other.sides - sides), glm::dvec4(same_place_m))) &&
                Box2{entry.centre, entry.centre}.grown(same_place_m).distance(other.centre) == 0 &&
                buildings_[other.building].is_part == building.is_part &&
                have_same_shape(buildings_[other.building].footprint, building.footprint)) {
                return other.building;
            }
        }
        // The entry goes into every cell that a duplicate could fall in.
        for (unsigned corner = 0; corner < 16; ++corner) {
            const glm::bvec4 is_high(corner & 1U, corner & 2U, corner & 4U, corner & 8U);
            std::vector<Entry>& cell =
                cells_[cell_of(glm::mix(sides - same_place_m, sides + same_place_m, is_high))];
            if (cell.empty() || cell.back().building != index) {
                cell.push_back(entry);
            }
        }
        return index;
    }

private:
    struct Entry {
        std::size_t building;
        glm::dvec2 centre;
        glm::dvec4 sides;
    };
    using Cell = std::array<int, 4>;

    static Cell cell_of(glm::dvec4 sides) {
        constexpr double cell_m = 0.5;
        const glm::ivec4 cell(glm::floor(sides / cell_m));
        return {cell.x, cell.y, cell.z, cell.w};
    }

    std::span<const Building> buildings_;
    std::map<Cell, std::vector<Entry>> cells_;
};

/// Returns pairs of a part and an outline that holds a point inside it, in order.
std::vector<std::pair<std::size_t, std::size_t>> parts_in_outlines(std::span<const Building> buildings) {
    if (std::ranges::none_of(buildings, &Building::is_part)) {
        return {};
    }
    std::vector<BoxTree::Item> boxes;
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].is_part && !buildings[i].footprint.empty()) {
            boxes.push_back({bounds(buildings[i].footprint), i});
        }
    }
    const BoxTree outlines(std::move(boxes));
    tbb::concurrent_vector<std::pair<std::size_t, std::size_t>> pairs;
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t part) {
        if (!buildings[part].is_part || buildings[part].footprint.empty()) {
            return;
        }
        const glm::dvec2 point = interior_point(buildings[part].footprint);
        std::size_t found = 0;
        outlines.any_in({point, point}, [&](const BoxTree::Item& outline) {
            if (contains(buildings[outline.id].footprint, point)) {
                pairs.emplace_back(part, outline.id);
                ++found;
            }
            return found == most_outlines_of_a_part;
        });
    });
    std::ranges::sort(pairs);
    return {pairs.begin(), pairs.end()};
}

bool replaces(const Building& part, const Building& outline) {
    // A part on top of the outline would float without it, and a pillar under it should leave no hole.
    const bool is_above = !outline.height_is_guess && !(part.is_canopy && part.height_is_guess) &&
                          part.base_m >= outline.top_m - same_place_m;
    const bool is_below = !part.height_is_guess && part.top_m <= outline.base_m + same_place_m;
    // A building that is smaller than a part stands on that part, as a tower does on a podium.
    return !is_above && !is_below && area(part.footprint) < 1.5 * area(outline.footprint);
}

void cut_out(const std::vector<const Building*>& parts, Building& outline) {
    std::vector<const Footprint*> covers(parts.size());
    std::ranges::transform(parts, covers.begin(), [](const Building* part) { return &part->footprint; });
    Footprint rest = uncovered(outline.footprint, covers);
    // A building of which only the roof was mapped as a part still has its walls below that roof.
    if (rest.empty() && !outline.is_canopy && std::ranges::all_of(parts, &Building::is_canopy)) {
        const double underside_m = std::ranges::min(parts, {}, &Building::base_m)->base_m;
        if (underside_m > outline.base_m) {
            outline.top_m = underside_m;
            return;
        }
    }
    outline.footprint = std::move(rest);
}

}  // namespace

std::size_t merge_duplicates(std::span<Building> buildings) {
    // Candidates are taken from the ground up, and the tallest first. A guessed height never hides a stated
    // one.
    std::vector<std::size_t> order = possible_twins(buildings);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::tuple(buildings[i].base_m, buildings[i].height_is_guess, -buildings[i].top_m, i);
    });
    ShapeIndex shapes(buildings);
    std::map<std::size_t, double> filled_to_m;
    std::size_t dropped = 0;
    for (const std::size_t i : order) {
        Building& building = buildings[i];
        const std::size_t twin = shapes.first_like(i);
        if (twin == i) {
            filled_to_m[i] = building.top_m;
        } else if (building.top_m <= filled_to_m[twin] + same_place_m ||
                   (building.height_is_guess && building.base_m == 0)) {
            building.footprint.clear();
            ++dropped;
        } else {
            building.base_m = std::max(building.base_m, filled_to_m[twin]);
            filled_to_m[twin] = building.top_m;
        }
    }
    return dropped;
}

std::size_t assemble_parts(std::span<Building> buildings) {
    find_groups(buildings);
    std::vector<std::vector<const Building*>> covers(buildings.size());
    for (const auto& [held, holder] : parts_in_outlines(buildings)) {
        Building& part = buildings[held];
        const Building& outline = buildings[holder];
        if (!replaces(part, outline)) {
            continue;
        }
        covers[holder].push_back(&part);
        if (part.height_is_guess && !outline.height_is_guess) {
            const double thickness_m = part.top_m - part.base_m;
            part.top_m = outline.top_m;
            part.height_basis = HeightBasis::outline;
            part.base_m = part.is_canopy ? std::max(0.0, part.top_m - thickness_m) : part.base_m;
        }
    }
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
        if (!covers[i].empty()) {
            cut_out(covers[i], buildings[i]);
        }
    });
    return covers.size() - std::ranges::count_if(covers, [](const auto& parts) { return parts.empty(); });
}

}  // namespace sunfield
