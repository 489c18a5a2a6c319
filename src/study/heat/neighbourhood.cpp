#include "study/heat/neighbourhood.h"

#include <tbb/parallel_for.h>

#include <numbers>

#include "core/blur.h"
#include "core/cells.h"
#include "core/hull.h"
#include "core/random.h"
#include "study/heat/views.h"

namespace sunfield {
namespace {

/// The standard deviation of the Gaussian weights that make a neighbourhood.
constexpr double reach_m = 100;
constexpr double usual_cell_m = 6;

/// The formula was fitted to the sky view of thermometers, which stand about this high.
constexpr float screen_height_m = 2;

/// Ground beyond the data counts only where there is no other.
constexpr float weight_beyond_data = 0.002F;

int crowns_over(glm::dvec2 place, const TraceScene& casters) {
    int count = 0;
    casters.crown_bvh().visit(
        [&](const Bvh::Node& node) {
            return node.is_over({place, -1e9});
        },
        [&](std::uint32_t index) {
            const Crown& crown = casters.crowns()[index];
            count += glm::distance(glm::vec2(place), glm::vec2(crown.centre)) < crown.radii.x ? 1 : 0;
        });
    return count;
}

/// Returns the shape around the existing buildings that reach into a box.
Footprint built_ground(const Site& site, const Box2& box) {
    Ring corners;
    for (const Building& building : site.buildings) {
        if (!bounds(building.footprint).overlap(box).empty()) {
            for_each_point(building.footprint, [&](glm::dvec2 corner) { corners.push_back(corner); });
        }
    }
    return corners.size() < 3 ? Footprint() : Footprint{{convex_hull(corners)}};
}

/// Replaces weighted values by their means over each neighbourhood.
void average(Grid<float>& weighted, Grid<float> weights, float otherwise) {
    Neighbourhood::spread(weighted);
    Neighbourhood::spread(weights);
    std::ranges::transform(weighted.values, weights.values, weighted.values.begin(),
                           [&](float sum, float weight) {
                               return weight > 1e-9F ? std::clamp(sum / weight, 0.F, 1.F) : otherwise;
                           });
}

}  // namespace

Neighbourhood::Neighbourhood(const Box2& box, const TraceScene& casters, const Site& site,
                             const SiteMaterials& site_materials, const ThermalMaterials& materials) {
    const Box2 wide = box.grown(3 * reach_m);
    const double cell_m = usual_cell_m * std::ceil(longer_side(wide) / 600 / usual_cell_m);
    green_ = sky_view_ = Grid<float>({glm::floor(wide.min / cell_m) * cell_m, wide.max}, cell_m, 0);
    Grid<float> known = blank();
    Grid<float> open = blank();
    const Footprint built = built_ground(site, wide);
    const auto top_z =
        static_cast<float>(std::max(casters.scene().standing.max.z, casters.scene().land.highest_m) + 1);
    tbb::parallel_for(0, known.size.y, [&](int y) {
        for (glm::ivec2 cell(0, y); cell.x < known.size.x; ++cell.x) {
            // A place is drawn by lot in each cell, since a lattice could run in step with the streets.
            const glm::i64vec2 number = glm::floor(known.centre_of(cell) / cell_m);
            Random random(scramble(number.x) + number.y);
            const glm::dvec2 place = known.centre_of(cell) + cell_m * glm::dvec2{random.between(-0.5, 0.5),
                                                                                 random.between(-0.5, 0.5)};
            const TriangleHit top =
                casters.hit(Scenario::after, {place, top_z}, {0, 0, -1})
                    .value_or(TriangleHit{top_z - static_cast<float>(site.terrain.z(place))});
            known[cell] =
                site.cover.mapped.distance(place) == 0 || contains(built, place) ? 1 : weight_beyond_data;
            const bool is_green =
                materials[site_materials.at(place, top.normal, top.building).material].is_green ||
                crowns_over(place, casters) > 0;
            green_[cell] = is_green ? known[cell] : 0;
            if (top.building == no_building) {
                open[cell] = known[cell];
                sky_view_[cell] =
                    known[cell] * sky_view_at({place, top_z - top.range_m + screen_height_m}, casters, 24);
            }
        }
    });
    average(green_, known, 0);
    average(sky_view_, open, 1);
}

Grid<float> Neighbourhood::blank() const {
    return grid_like(green_, 0.F);
}

void Neighbourhood::spread(Grid<float>& amounts) {
    blur(amounts, std::max(static_cast<int>(std::lround(reach_m / amounts.cell_m - 0.5)), 1));
    for (float& amount : amounts.values) {
        amount /= static_cast<float>(amounts.cell_m * amounts.cell_m);
    }
}

std::vector<float> crown_areas_m2(const TraceScene& casters) {
    constexpr int samples = 12;
    std::vector<float> areas(casters.crowns().size());
    tbb::parallel_for(std::size_t{0}, areas.size(), [&](std::size_t i) {
        const Crown& crown = casters.crowns()[i];
        for (int n = 0; n < samples; ++n) {
            const glm::dvec2 place = glm::dvec2(crown.centre) + crown.radii.x *
                                                                    std::sqrt((n + 0.5) / samples) *
                                                                    glm::dvec2(direction_at(137.5 * n, 0));
            areas[i] += std::numbers::pi_v<float> * crown.radii.x * crown.radii.y /
                        static_cast<float>(samples * std::max(crowns_over(place, casters), 1));
        }
    });
    return areas;
}

}  // namespace sunfield
