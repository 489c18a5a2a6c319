#include "growth/growth_grid.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>

#include "core/cells.h"
#include "core/fail.h"
#include "geo/box_tree.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double cell_m = 50;
constexpr double widest_extent_m = 50'000;

/// With no map to say where the land ends, a town may grow at least this far.
constexpr double open_country_m = 2000;

/// The pull of a road falls by a factor of e over this distance.
constexpr double road_reach_m = 150;

/// A cell of which less is open than this is not built on.
constexpr float least_open_share = 0.4F;

/// Tells whether the cover is a map of the whole town, and not a few of the user's shapes.
bool is_mapped(const Site& site, const Box2& built) {
    const Box2 mapped = site.cover.mapped.grown(300);
    return lies_in(mapped, built.min) && lies_in(mapped, built.max) && !site.streetscape.ways.empty() &&
           std::ranges::any_of(site.cover.shapes, [](const CoverShape& shape) {
               return !shape.area.empty() && shape.kind != CoverKind::building && !shape.is_garden;
           });
}

void date_cells(const std::vector<Building>& buildings, const Box2& extent, dvec2 anchor, GrowthGrid& grid) {
    grid.first_built = {{anchor + glm::floor((extent.min - anchor) / cell_m) * cell_m, extent.max},
                        cell_m,
                        LandUseRecord::unbuilt};
    std::size_t dated = 0;
    std::size_t all = 0;
    for (const Building& building : buildings) {
        if (building.footprint.empty()) {
            continue;
        }
        const dvec2 place = centroid(building.footprint);
        grid.recorded.add(place);
        ++all;
        dated += building.years.from != 0 ? 1 : 0;
        if (const glm::ivec2 cell = grid.first_built.cell_at(place); grid.first_built.holds(cell)) {
            const std::int16_t year = std::max(building.years.from, GrowthGrid::long_ago);
            grid.first_built[cell] =
                grid.first_built[cell] == 0 ? year : std::min(grid.first_built[cell], year);
        }
    }
    grid.recorded = grid.recorded.grown(cell_m / 2);
    // A few dates say more about what was mapped than about how the town grew.
    if (2 * dated < all) {
        grid.recorded = {};
    }
}

/// Returns the share of a cell whose land may be built on, and then the share that has room for a house as
/// well.
glm::vec2 open_shares(dvec2 centre, double side_m, const GrowthObstacles& obstacles) {
    constexpr double half_house_m = 7;
    glm::vec2 shares(0);
    for (int n = 0; n < 9; ++n) {
        const dvec2 place = centre + dvec2(glm::ivec2(n % 3 - 1, n / 3 - 1)) * (side_m / 3);
        if (obstacles.is_buildable(place)) {
            shares += glm::vec2(1, obstacles.touch(RoundedShape::disc(place, half_house_m),
                                                   by_barrier | by_property)
                                       ? 0
                                       : 1) /
                      9.F;
        }
    }
    return shares * glm::step(least_open_share, shares);
}

void add_planned_roads(const Site& site, const std::function<dvec2(glm::ivec2)>& place_of, GrowthGrid& grid) {
    std::vector<BoxTree::Item> items;
    std::vector<std::tuple<dvec2, dvec2, int>> segments;
    for (const PlannedRoad& road : site.study_inputs.growth.roads) {
        for (std::size_t i = 1; i < road.line.size(); ++i) {
            items.push_back({RoundedShape::band(road.line[i - 1], road.line[i], 4 * road_reach_m).bounds(),
                             items.size()});
            segments.emplace_back(road.line[i - 1], road.line[i], road.year);
        }
    }
    const BoxTree tree(std::move(items));
    for_each_cell(grid.road_pull, [&](glm::ivec2 cell) {
        const dvec2 place = place_of(cell);
        tree.for_each_in({place, place}, [&](std::size_t id) {
            const auto [from, to, year] = segments[id];
            if (const auto pull =
                    static_cast<float>(std::exp(-distance_to_segment(place, from, to) / road_reach_m));
                pull > grid.road_pull[cell]) {
                grid.road_pull[cell] = pull;
                grid.road_year[cell] = static_cast<std::int16_t>(year);
            }
        });
    });
}

}  // namespace

int GrowthGrid::date_until(int year) const {
    const auto later = std::ranges::upper_bound(dates, year);
    return later == dates.begin() ? 0 : *std::prev(later);
}

std::vector<glm::ivec2> GrowthGrid::built_between(int after, int by) const {
    std::vector<glm::ivec2> cells;
    for_each_cell(first_built, [&](glm::ivec2 cell) {
        if (is_built(cell, by) && !is_built(cell, std::max<int>(after, long_ago))) {
            cells.push_back(cell);
        }
    });
    return cells;
}

Box2 growth_extent(const Site& start, double demand_m2) {
    const Box2 built = bounds(start.buildings);
    if (const LandUseRecord& record = start.study_inputs.growth.land_use; built.empty()) {
        Box2 box;
        for (const dvec2 corner : ring_around({{-1, -1}, record.first_built.size})) {
            box.add(record.place_of(corner));
        }
        return box;
    }
    const Footprint& boundary = start.study_inputs.boundary;
    Box2 extent = boundary.empty()
                      ? built.grown(std::clamp(std::sqrt(demand_m2), open_country_m, 4 * open_country_m))
                      : bounds(boundary).grown(open_country_m / 2);
    if (extent.overlap(built.grown(open_country_m)).empty()) {
        refuse("the boundary lies far from every building. Check its coordinate system.");
    }
    extent = is_mapped(start, built) ? extent.overlap(start.cover.mapped) : extent;
    if (extent.empty() || std::min(extent.size().x, extent.size().y) < cell_m) {
        refuse("the boundary lies outside the map, and nothing is known of the land there.");
    }
    if (longer_side(extent) > widest_extent_m) {
        refuse(
            "a town can be grown within {} km, and this site is {:.0f} km across. Choose a part with "
            "--around or boundary=FILE.",
            widest_extent_m / 1000, longer_side(extent) / 1000);
    }
    return extent;
}

GrowthGrid make_growth_grid(const Site& start, const std::vector<Building>& buildings, const Box2& extent,
                            const StreetNetwork& network, bool knows_streets,
                            const GrowthSettings& settings) {
    GrowthGrid grid;
    const LandUseRecord& record = start.study_inputs.growth.land_use;
    const Box2 built = bounds(start.buildings);
    if (built.empty()) {
        grid.first_built = record.first_built;
        grid.recorded = record.first_built.box();
    } else {
        date_cells(buildings, extent, built.min, grid);
    }
    if (!grid.recorded.empty()) {
        const std::set<int> years(grid.first_built.values.begin(), grid.first_built.values.end());
        grid.dates.assign(years.upper_bound(GrowthGrid::long_ago), years.end());
    }
    const auto place_of = [&](glm::ivec2 cell) {
        return built.empty() ? record.place_of(cell) : grid.first_built.centre_of(cell);
    };
    grid.open_share = grid.suitability = grid.road_pull = grid_like(grid.first_built, 0.F);
    grid.access = grid_like(grid.first_built, 1.F);
    grid.road_year = grid_like(grid.first_built, std::int16_t{0});
    const GrowthObstacles& obstacles = network.obstacles;
    tbb::parallel_for(0, grid.first_built.size.y, [&](int y) {
        for (glm::ivec2 cell(0, y); cell.x < grid.first_built.size.x; ++cell.x) {
            const dvec2 place = place_of(cell);
            const glm::ivec2 in_record = record.cell_at(place);
            if (record.first_built.holds(in_record) &&
                record.first_built[in_record] == LandUseRecord::closed) {
                continue;
            }
            const glm::vec2 shares = open_shares(place, grid.first_built.cell_m, obstacles);
            const double steepness = std::min(obstacles.slope_deg(place) / settings.max_slope_deg, 0.95);
            grid.suitability[cell] = shares.x * static_cast<float>(1 - steepness * steepness);
            grid.open_share[cell] = shares.y;
            grid.access[cell] = shares.y > 0 ? shares.y / shares.x : 0;
            if (knows_streets && shares.y > 0) {
                const auto street = network.nearest(place, 2 * road_reach_m);
                grid.access[cell] *= static_cast<float>(
                    0.2 + 0.8 * std::exp(-(street ? street->distance_m / road_reach_m : 2)));
            }
        }
    });
    add_planned_roads(start, place_of, grid);
    return grid;
}

}  // namespace sunfield
