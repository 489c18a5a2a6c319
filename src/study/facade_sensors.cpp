#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "study/sensors.h"

namespace sunfield {
namespace {

/// A gap narrower than this is a shared wall that was drawn twice.
constexpr float narrowest_gap_m = 0.5F;

/// The sensors of one upright triangle: see WallCell.
class WallSampler {
public:
    WallSampler(const Casters& casters, const Region& region, const Placing& placing, Sensors& found)
        : casters_(casters), region_(region), placing_(placing), found_(found) {}

    void sample(const std::array<glm::dvec3, 3>& corners, std::uint32_t building, bool is_shell) {
        const glm::dvec3 normal =
            glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        if (!(std::abs(normal.z) < least_roof_normal_z)) {
            return;
        }
        const int deep = side_of(normal) / 2;
        const int along = 1 - deep;
        const double cell_m = region_.cell_m;
        Box3 box;
        std::ranges::for_each(corners, [&](glm::dvec3 corner) { box.add(corner); });
        const auto first = [&](double from_m) { return static_cast<int>(std::ceil(from_m / cell_m - 0.5)); };
        const auto area_m2 =
            static_cast<float>(cell_m * (placing_.row_m ? 1 : cell_m) / std::abs(normal[deep]));
        for (int column = first(box.min[along] - region_.corner[along]);
             column < first(box.max[along] - region_.corner[along]); ++column) {
            glm::dvec3 point = corners[0];
            point[along] = region_.corner[along] + (column + 0.5) * cell_m;
            const auto on_wall = [&](double z) {
                point.z = z;
                point[deep] -= glm::dot(point - corners[0], normal) / normal[deep];
                return point;
            };
            const int lowest = first(box.min.z);
            for (int row = lowest; row < (placing_.row_m ? lowest + 1 : first(box.max.z)); ++row) {
                const double z = placing_.row_m
                                     ? casters_.scene().land.terrain.z(on_wall(box.min.z)) + *placing_.row_m
                                     : (row + 0.5) * cell_m;
                if (holds(corners, on_wall(z), along)) {
                    add({point, normal, area_m2, building, 0, Surface::facade}, is_shell);
                }
            }
        }
    }

private:
    /// Nudged, so that a point on the edge between two triangles is in just one.
    static bool holds(const std::array<glm::dvec3, 3>& corners, glm::dvec3 point, int along) {
        const auto flat = [&](std::size_t i) {
            return glm::dvec2(corners.at(i)[along] - point[along] + 3.1e-7,
                              corners.at(i).z - point.z + 1.3e-8);
        };
        const bool turns_left = cross(flat(0), flat(1)) > 0;
        return (cross(flat(1), flat(2)) > 0) == turns_left && (cross(flat(2), flat(0)) > 0) == turns_left;
    }

    void add(Sensor sensor, bool is_shell) {
        if (is_shell &&
            casters_.holder_of(World::after, sensor.place + standoff_m * sensor.normal) == sensor.building) {
            sensor.normal = -sensor.normal;  // The face is wound inward.
        }
        sensor.place += standoff_m * sensor.normal;
        const auto is_against = [&](World world) {
            const std::optional<FacetHit> hit =
                casters_.hit(world, sensor.place, sensor.normal, narrowest_gap_m);
            return hit && hit->building != no_building && glm::dot(hit->normal, sensor.normal) < -0.9F;
        };
        if (region_.holds(sensor.place) && sensor.place.z > casters_.ground_z(sensor.place) + 0.01 &&
            !is_indoors(casters_, sensor.place, placing_) &&
            !is_against(placing_.in_both_worlds ? World::before : World::after)) {
            found_.push_back(sensor);
        }
    }

    const Casters& casters_;
    const Region& region_;
    const Placing& placing_;
    Sensors& found_;
};

/// Parts that overlap have walls in one plane.
void drop_twins(Sensors& sensors, const Region& region) {
    put_in_order(sensors, region);
    const auto twins = std::ranges::unique(sensors, [](const Sensor& a, const Sensor& b) {
        return glm::distance(a.place, b.place) < 0.06F && glm::dot(a.normal, b.normal) > 0.99F;
    });
    sensors.erase(twins.begin(), twins.end());
}

double wall_area_m2(const Tile& tile, const Box2& box) {
    double sum = 0;
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const glm::dvec3 a = tile.position(i);
        sum +=
            box.distance(a) == 0
                ? glm::length(glm::dvec2(glm::cross(tile.position(i + 1) - a, tile.position(i + 2) - a))) / 2
                : 0;
    }
    return sum;
}

}  // namespace

void put_in_order(Sensors& sensors, const Region& region) {
    const auto facades = std::ranges::stable_partition(
        sensors, [](const Sensor& one) { return one.surface != Surface::facade; });
    std::ranges::sort(sensors.begin(), facades.begin(), {}, &Sensor::index);
    std::ranges::stable_sort(facades, {}, [&](const Sensor& sensor) {
        const WallCell wall =
            region.wall_cell(glm::dvec3(sensor.place - standoff_m * sensor.normal), sensor.normal);
        return std::tuple(wall.side, wall.cell.x, wall.cell.y, wall.depth_m, sensor.place.x, sensor.place.y);
    });
}

double facade_area_m2(const Scene& scene, const Box2& box) {
    double sum = 0;
    for (const Tile& tile : scene.tiles) {
        sum += plan(tile.bounds).overlap(box).empty() ? 0 : wall_area_m2(tile, box);
    }
    return sum;
}

Sensors place_on_facades(const Casters& casters, const Region& region, const Placing& placing,
                         const Box2& box) {
    const std::vector<Tile>& tiles = casters.scene().tiles;
    std::vector<Sensors> by_tile(tiles.size());
    tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t number) {
        const Tile& tile = tiles[number];
        WallSampler sampler(casters, region, placing, by_tile[number]);
        const bool is_left_out =
            (tile.is_proposed && placing.in_both_worlds) || plan(tile.bounds).overlap(box).empty();
        for (std::size_t i = 0; i < (is_left_out ? 0 : tile.exposed_indices); i += 3) {
            const std::array corners{tile.position(i), tile.position(i + 1), tile.position(i + 2)};
            Box2 around;
            std::ranges::for_each(corners, [&](glm::dvec2 corner) { around.add(corner); });
            if (!around.overlap(box).overlap(region.box()).empty()) {
                sampler.sample(corners, tile.vertices[tile.indices[i]].index_tint & no_building,
                               tile.is_shells);
            }
        }
    });
    Sensors sensors;
    for (const Sensors& some : by_tile) {
        sensors.insert(sensors.end(), some.begin(), some.end());
    }
    drop_twins(sensors, region);
    return sensors;
}

}  // namespace sunfield
