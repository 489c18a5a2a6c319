#include <tbb/parallel_for.h>

#include <algorithm>
#include <unordered_map>

#include "study/sensors/convex.h"
#include "study/sensors/open_roofs.h"
#include "study/sensors/sensors.h"

namespace sunfield {
namespace {

/// The part of one roof piece that lies in one cell.
struct Fragment {
    const RoofPiece* piece = nullptr;
    glm::ivec2 cell{0};

    /// The cell's centre if the fragment holds it, and otherwise the fragment's centroid.
    glm::dvec2 place{0};
    double area_m2 = 0;
    bool holds_centre = false;
};

void add_fragments(const RoofPiece& piece, const Region& region, std::vector<Fragment>& fragments) {
    const auto for_each_strip = [&](const Ring& ring, int axis, const auto& take) {
        const Box2 box = bounds({{ring}});
        for (int i = region.cell_at(box.min)[axis]; !ring.empty() && i <= region.cell_at(box.max)[axis];
             ++i) {
            const double low = region.corner[axis] + i * region.cell_m;
            if (const Ring strip = clip_to_strip(ring, axis, low, low + region.cell_m);
                signed_area(strip) > 1e-10) {
                take(i, strip);
            }
        }
    };
    for_each_strip(piece.plan, 1, [&](int y, const Ring& row) {
        for_each_strip(row, 0, [&](int x, const Ring& cell) {
            const Footprint shape{{cell}};
            const glm::dvec2 centre = region.centre_of({x, y});
            // The nudge puts a centre that lies on the edge between two pieces into just one.
            const bool holds_centre = contains(shape, centre + glm::dvec2(3.1e-7, 1.3e-8));
            fragments.push_back({&piece,
                                 {x, y},
                                 holds_centre ? centre : centroid(shape),
                                 area(shape) / piece.normal.z,
                                 holds_centre});
        });
    });
}

/// Gives all the area of one roof to sensors. Each centre of a cell that lies on the roof has one. A fragment
/// that holds no centre adds its area to the nearest sensor in the same plane, or gets one of its own if none
/// is near.
class RoofSampler {
public:
    RoofSampler(const Region& region, std::uint32_t building) : region_(region), building_(building) {}

    void add(const Fragment& fragment) {
        const glm::dvec3 place(fragment.place, fragment.piece->z_at(fragment.place) + standoff_m);
        if (const std::optional<std::size_t> near =
                fragment.holds_centre ? std::nullopt : nearest(fragment, place)) {
            sensors_[*near].area_m2 += static_cast<float>(fragment.area_m2);
            return;
        }
        by_cell_.emplace(region_.index_of(fragment.cell), sensors_.size());
        sensors_.push_back({.place = place,
                            .normal = fragment.piece->normal,
                            .area_m2 = static_cast<float>(fragment.area_m2),
                            .building = building_,
                            .index = region_.index_of(fragment.cell),
                            .surface = Surface::roof,
                            .is_off_centre = !fragment.holds_centre});
    }

    [[nodiscard]] Sensors take() { return std::move(sensors_); }

private:
    [[nodiscard]] std::optional<std::size_t> nearest(const Fragment& fragment, glm::dvec3 place) const {
        constexpr double same_tilt = 0.995;  // This is the cosine of 5.7 degrees.
        std::optional<std::pair<double, std::size_t>> best;
        const glm::ivec2 low = glm::max(fragment.cell - 1, 0);
        const glm::ivec2 high = glm::min(fragment.cell + 1, region_.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                for (auto [one, end] = by_cell_.equal_range(region_.index_of({x, y})); one != end; ++one) {
                    const Sensor& sensor = sensors_[one->second];
                    const glm::dvec3 apart = glm::dvec3(sensor.place) - place;
                    const std::pair candidate(glm::length(apart), one->second);
                    if (glm::dot(glm::dvec3(sensor.normal), fragment.piece->normal) > same_tilt &&
                        std::abs(glm::dot(apart, fragment.piece->normal)) < 0.2 + 0.05 * candidate.first) {
                        best = std::min(best.value_or(candidate), candidate);
                    }
                }
            }
        }
        return best ? std::optional(best->second) : std::nullopt;
    }

    const Region& region_;
    std::uint32_t building_;
    Sensors sensors_;
    std::unordered_multimap<std::uint64_t, std::size_t> by_cell_;
};

Sensors sample_roof(const std::vector<RoofPiece>& pieces, std::uint32_t building, const Region& region) {
    std::vector<Fragment> fragments;
    for (const RoofPiece& piece : pieces) {
        add_fragments(piece, region, fragments);
    }
    std::ranges::stable_sort(fragments, std::greater(), [](const Fragment& one) {
        return one.holds_centre ? std::numeric_limits<double>::infinity() : one.area_m2;
    });
    RoofSampler sampler(region, building);
    std::ranges::for_each(fragments, [&](const Fragment& fragment) { sampler.add(fragment); });
    return sampler.take();
}

}  // namespace

Sensors place_on_roofs(const TraceScene& casters, const Region& region, const SensorOptions& sensor_options,
                       const Box2& box) {
    constexpr float least_area_m2 = 1e-3F;
    const OpenRoofs roofs(casters.scene(), sensor_options.scenario());
    std::vector<Sensors> by_solid(roofs.solids().size());
    tbb::parallel_for(std::size_t{0}, by_solid.size(), [&](std::size_t i) {
        const OpenRoofs::Solid& solid = roofs.solids()[i];
        if (solid.is_replaced || !region.scope.has_building(solid.building) ||
            solid.box.overlap(box).overlap(region.box()).empty()) {
            return;
        }
        by_solid[i] = sample_roof(roofs.pieces_of(i), solid.building, region);
        std::erase_if(by_solid[i], [&](const Sensor& sensor) {
            // What a model has just above the ground is a terrace, a step or a path, and no roof.
            const double lowest_roof_m = solid.tile->is_shells ? 0.6 : 0.01;
            const bool is_buried =
                sensor.place.z - standoff_m < casters.scene().land.terrain.z(sensor.place) + lowest_roof_m;
            return is_buried || !region.holds(sensor.place) ||
                   (sensor.is_off_centre && sensor.area_m2 < least_area_m2);
        });
        for (Sensor& sensor : by_solid[i]) {
            sensor.is_built_over = is_built_over(casters, sensor.place, sensor_options);
        }
    });
    return concatenated(std::move(by_solid));
}

}  // namespace sunfield
