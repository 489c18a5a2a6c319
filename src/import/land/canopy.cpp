#include "import/land/canopy.h"

#include <algorithm>
#include <cmath>

#include "core/distance_field.h"
#include "core/fail.h"
#include "core/random.h"
#include "import/raster/read_raster.h"
#include "import/roles.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

/// The range of tree heights. Lower growth is shrubs, and higher values are errors or stand for "no data".
constexpr float lowest_m = 2.5F;
constexpr float tallest_m = 130;

float height_at(const Grid<float>& heights, glm::ivec2 cell) {
    return heights.holds(cell) && heights[cell] <= tallest_m ? heights[cell] : 0;
}

template <class Visit>
void for_each_within(const Grid<float>& heights, glm::ivec2 centre, double radius_m, Visit visit) {
    const double radius = radius_m / heights.cell_m;
    const int reach = static_cast<int>(radius);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            if (x * x + y * y <= radius * radius && heights.holds(centre + glm::ivec2(x, y))) {
                visit(centre + glm::ivec2(x, y));
            }
        }
    }
}

/// Returns the mean distance, over eight directions, at which the canopy drops away or rises to another tree.
double crown_radius_m(const Grid<float>& heights, glm::ivec2 top) {
    const double height = heights[top];
    const double most = (2 + 0.25 * height) / heights.cell_m;
    double sum = 0;
    for (int ray = 0; ray < 8; ++ray) {
        const glm::dvec2 way(direction_at(45 * ray, 0));
        double lowest = height;
        int steps = 1;
        for (; steps <= most; ++steps) {
            const double there =
                height_at(heights, top + glm::ivec2(glm::round(way * static_cast<double>(steps))));
            if (there < 0.4 * height || there > lowest + 1 + 0.05 * height) {
                break;
            }
            lowest = std::min(lowest, there);
        }
        sum += steps - 0.5;
    }
    return std::max(sum / 8 * heights.cell_m, 0.15 * height);
}

/// Tells whether to plant a tree at `top`. A peak always gets one, and a slope only if much of the crown
/// would fill canopy that is still uncovered.
bool needs_tree(const Grid<float>& heights, const Grid<std::uint8_t>& taken, glm::ivec2 top,
                double radius_m) {
    bool is_peak = true;
    int cells = 0;
    int bare = 0;
    for_each_within(heights, top, std::max(radius_m, 1.5 * heights.cell_m), [&](glm::ivec2 cell) {
        is_peak = is_peak && height_at(heights, cell) <= heights[top];
        bare += taken[cell] == 0 && height_at(heights, cell) >= lowest_m ? 1 : 0;
        ++cells;
    });
    return is_peak || 5 * bare >= 2 * cells;
}

}  // namespace

bool holds_elevations(const Grid<float>& canopy, const Terrain& terrain, const Settings& settings) {
    std::size_t known = 0;
    std::size_t tall = 0;
    std::size_t on_ground = 0;
    std::size_t buried = 0;
    for_each_cell(canopy, [&](glm::ivec2 cell) {
        const float value = canopy[cell];
        known += is_gap(value) ? 0 : 1;
        tall += value >= lowest_m ? 1 : 0;
        if (value >= lowest_m && terrain.has_relief) {
            const double clearance_m =
                value - unexaggerated(terrain.elevation(canopy.centre_of(cell)), settings);
            on_ground += std::abs(clearance_m) < 0.5 ? 1 : 0;
            buried += clearance_m < -2 ? 1 : 0;
        }
    });
    if (terrain.has_relief) {
        return 6 * on_ground > tall && 4 * buried < on_ground;
    }
    return tall == known && 10 * known > 9 * canopy.values.size();
}

Grid<float> read_canopy(std::span<const Input> inputs, const Settings& settings, LatLon origin,
                        std::vector<std::string>& warnings) {
    constexpr double most_cells_a_side = 4096;
    constexpr double coarsest_thinning_m = 3;
    if (inputs.empty()) {
        return {};
    }
    const Box2 wanted = box_to_read(settings.site.around, origin);
    auto [box, cell_m, doubts] = raster_extent(inputs, settings.import, origin, wanted);
    warnings.insert(warnings.end(), doubts.begin(), doubts.end());
    cell_m = std::max(cell_m, std::clamp(longer_side(box) / most_cells_a_side, 1.0, coarsest_thinning_m));
    if (const double side_m = most_cells_a_side * cell_m; longer_side(box) > side_m + cell_m) {
        const glm::dvec2 centre = glm::clamp(glm::dvec2(0), box.min, box.max);
        box = box.overlap(Box2{centre, centre}.grown(side_m / 2));
        warnings.push_back(
            fmt::format("{}: only {:.0f} km of the canopy, around the site's origin, were read.",
                        paths_of(inputs), side_m / 1000));
    }
    Grid<float> heights(box, cell_m, no_value);
    read_onto(inputs, settings.import, origin, heights);
    const auto too_tall =
        std::ranges::count_if(heights.values, [](float height) { return height > tallest_m; });
    if (too_tall > std::ranges::count_if(heights.values, [](float height) {
            return height >= lowest_m && height <= tallest_m;
        })) {
        refuse(
            "{}: most of its values are over {} m, so they are not the heights of trees. A canopy is "
            "measured from the ground, "
            "in metres or in the input's height_unit.",
            paths_of(inputs), tallest_m);
    }
    return heights;
}

std::vector<ListedTree> trees_in_canopy(const Grid<float>& heights, std::size_t most) {
    // Cells of equal height go in random order, or whole-metre data would be planted in rows.
    struct Candidate {
        float height;
        std::uint32_t lot;
        glm::ivec2 cell;
    };
    std::vector<Candidate> candidates;
    for_each_cell(heights, [&](glm::ivec2 cell) {
        if (height_at(heights, cell) >= lowest_m) {
            candidates.push_back(
                {heights[cell], static_cast<std::uint32_t>(scramble(candidates.size())), cell});
        }
    });
    std::ranges::sort(candidates, std::greater(),
                      [](const Candidate& one) { return std::pair(one.height, one.lot); });

    Grid<std::uint8_t> taken = grid_like<std::uint8_t>(heights, 0);
    std::vector<ListedTree> trees;
    for (auto one = candidates.begin(); one != candidates.end() && trees.size() < most; ++one) {
        if (taken[one->cell] != 0) {
            continue;
        }
        const double radius_m = crown_radius_m(heights, one->cell);
        if (needs_tree(heights, taken, one->cell, radius_m)) {
            for_each_within(heights, one->cell, radius_m + heights.cell_m / 2,
                            [&](glm::ivec2 cell) { taken[cell] = 1; });
            Random random(one->lot);
            const glm::dvec2 jitter{random.between(-0.35, 0.35), random.between(-0.35, 0.35)};
            trees.push_back(
                {heights.centre_of(one->cell) + jitter * heights.cell_m, one->height, 2.2 * radius_m});
        }
    }
    return trees;
}

}  // namespace sunfield
