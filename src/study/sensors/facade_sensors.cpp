#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "study/sensors/sensors.h"

namespace sunfield {
namespace {

/// A gap narrower than this is a shared wall that was drawn twice.
constexpr float narrowest_gap_m = 0.5F;

/// A narrower wall is a step in a facade or a facet of a curve, and gets only the sensors that the grid puts
/// on it.
constexpr double least_wall_m = 1;

using Triangle = std::array<glm::dvec3, 3>;

/// Upright triangles of one building that lie in one plane.
struct Wall {
    std::vector<Triangle> triangles;
    glm::dvec3 normal{0};
    std::uint32_t building = no_building;
    bool is_shell = false;
    Box3 box{};
    double area_m2 = 0;
    glm::dvec3 moment{0};  ///< The centroid times the area.
};

/// Calls `take` with each wall of the tile. The triangles of a wall follow each other.
void for_each_wall(const Tile& tile, const auto& take) {
    Wall wall;
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const Triangle corners{tile.position(i), tile.position(i + 1), tile.position(i + 2)};
        const glm::dvec3 facing = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const glm::dvec3 normal = glm::normalize(facing);
        if (!(std::abs(normal.z) < least_roof_normal_z)) {
            continue;
        }
        const std::uint32_t building = tile.vertices[tile.indices[i]].index_tint & no_building;
        if (building != wall.building || glm::dot(normal, wall.normal) < 0.99999 ||
            std::abs(glm::dot(corners[0] - wall.triangles[0][0], normal)) > 0.01) {
            if (!wall.triangles.empty()) {
                take(wall);
            }
            wall = {{}, normal, building, tile.is_shells};
        }
        wall.triangles.push_back(corners);
        std::ranges::for_each(corners, [&](glm::dvec3 corner) { wall.box.add(corner); });
        wall.area_m2 += glm::length(facing) / 2;
        wall.moment += (corners[0] + corners[1] + corners[2]) * (glm::length(facing) / 6);
    }
    if (!wall.triangles.empty()) {
        take(wall);
    }
}

/// Places sensors on walls, on the grid that WallCell describes.
class WallSampler {
public:
    WallSampler(const TraceScene& casters, const Region& region, const SensorOptions& sensor_options,
                Sensors& found)
        : casters_(casters), region_(region), sensor_options_(sensor_options), found_(found) {}

    void sample(const Wall& wall) {
        const int deep = side_of(wall.normal) / 2;
        const int along = 1 - deep;
        std::vector<glm::dvec3> points;
        for (const Triangle& triangle : wall.triangles) {
            add_grid_points(triangle, wall.normal, points);
        }
        const double cell_m = region_.cell_m;
        double each_m2 = cell_m * (sensor_options_.row_m ? 1 : cell_m) / std::abs(wall.normal[deep]);
        const double width_m = wall.box.size()[along] / std::abs(wall.normal[deep]);
        const bool is_inside =
            region_.box().distance(wall.box.min) + region_.box().distance(wall.box.max) == 0;
        if (is_inside && width_m >= least_wall_m && wall.area_m2 >= least_wall_m * least_wall_m) {
            if (points.empty()) {
                add_middle(wall, points);
            }
            // The sensors share the wall's own area, or for one row a strip of it that is a metre high.
            each_m2 = (sensor_options_.row_m ? width_m : wall.area_m2) /
                      static_cast<double>(std::max<std::size_t>(points.size(), 1));
        }
        for (const glm::dvec3 point : points) {
            add({point, wall.normal, static_cast<float>(each_m2), wall.building, 0, Surface::facade},
                wall.is_shell);
        }
    }

private:
    /// Returns the point at that height, or at the height of the one row, moved along x or y into the
    /// triangle's plane.
    [[nodiscard]] glm::dvec3 onto(const Triangle& triangle, glm::dvec3 normal, glm::dvec3 point) const {
        const int deep = side_of(normal) / 2;
        point[deep] -= glm::dot(point - triangle[0], normal) / normal[deep];
        if (sensor_options_.row_m) {
            point.z = casters_.scene().land.terrain.z(point) + *sensor_options_.row_m;
            point[deep] -= glm::dot(point - triangle[0], normal) / normal[deep];
        }
        return point;
    }

    void add_grid_points(const Triangle& triangle, glm::dvec3 normal, std::vector<glm::dvec3>& points) const {
        const int along = 1 - side_of(normal) / 2;
        const double cell_m = region_.cell_m;
        Box3 box;
        std::ranges::for_each(triangle, [&](glm::dvec3 corner) { box.add(corner); });
        const auto first = [&](double from_m) { return static_cast<int>(std::ceil(from_m / cell_m - 0.5)); };
        const int end_column = std::min(first(box.max[along] - region_.corner[along]), region_.size[along]);
        const int lowest = first(box.min.z);
        for (int column = std::max(first(box.min[along] - region_.corner[along]), 0); column < end_column;
             ++column) {
            for (int row = lowest; row < (sensor_options_.row_m ? lowest + 1 : first(box.max.z)); ++row) {
                glm::dvec3 point(triangle[0].x, triangle[0].y,
                                 sensor_options_.row_m ? box.min.z : (row + 0.5) * cell_m);
                point[along] = region_.corner[along] + (column + 0.5) * cell_m;
                point = onto(triangle, normal, point);
                if (holds(triangle, point, along)) {
                    points.push_back(point);
                }
            }
        }
    }

    /// Adds the wall's centroid, or if that is in an opening, the centroid of one of its triangles.
    void add_middle(const Wall& wall, std::vector<glm::dvec3>& points) const {
        const int along = 1 - side_of(wall.normal) / 2;
        for (const bool is_own : {false, true}) {
            for (const Triangle& triangle : wall.triangles) {
                const glm::dvec3 middle =
                    is_own ? (triangle[0] + triangle[1] + triangle[2]) / 3.0 : wall.moment / wall.area_m2;
                if (const glm::dvec3 point = onto(triangle, wall.normal, middle);
                    holds(triangle, point, along)) {
                    points.push_back(point);
                    return;
                }
            }
        }
    }

    /// Tells whether a point lies in the triangle. The point is nudged, so that one on the edge between two
    /// triangles is in just one of them.
    static bool holds(const Triangle& corners, glm::dvec3 point, int along) {
        const auto flat = [&](std::size_t i) {
            return glm::dvec2(corners.at(i)[along] - point[along] + 3.1e-7,
                              corners.at(i).z - point.z + 1.3e-8);
        };
        const bool turns_left = cross(flat(0), flat(1)) > 0;
        return (cross(flat(1), flat(2)) > 0) == turns_left && (cross(flat(2), flat(0)) > 0) == turns_left;
    }

    void add(Sensor sensor, bool is_shell) {
        if (is_shell && casters_.holder_of(sensor_options_.scenario(),
                                           sensor.place + standoff_m * sensor.normal) == sensor.building) {
            sensor.normal = -sensor.normal;  // The face is wound inward.
        }
        sensor.place += standoff_m * sensor.normal;
        if (!region_.holds(sensor.place) || sensor.place.z <= casters_.ground_z(sensor.place) + 0.01 ||
            casters_.holder_of(sensor_options_.scenario(), sensor.place) ||
            (is_shell && casters_.is_in_room(sensor_options_.scenario(), sensor.place))) {
            return;
        }
        const std::optional<TriangleHit> hit =
            casters_.hit(sensor_options_.scenario(), sensor.place, sensor.normal, narrowest_gap_m);
        if (!hit || hit->building == no_building || glm::dot(hit->normal, sensor.normal) >= -0.9F) {
            sensor.is_built_over = is_built_over(casters_, sensor.place, sensor_options_);
            found_.push_back(sensor);
        }
    }

    const TraceScene& casters_;
    const Region& region_;
    const SensorOptions& sensor_options_;
    Sensors& found_;
};

/// Sorts the sensors and removes duplicates, which arise where overlapping parts have walls in one plane.
void drop_twins(Sensors& sensors, const Region& region) {
    put_in_order(sensors, region);
    const auto twins = std::ranges::unique(sensors, [](const Sensor& a, const Sensor& b) {
        return glm::distance(a.place, b.place) < 0.06F && glm::dot(a.normal, b.normal) > 0.99F;
    });
    sensors.erase(twins.begin(), twins.end());
}

double wall_area_m2(const Tile& tile, const Scope& scope, double most_height_m) {
    double sum = 0;
    for_each_wall(tile, [&](const Wall& wall) {
        const Box2 inside = plan(wall.box).overlap(scope.box);
        if (!inside.empty() && scope.has_building(wall.building) &&
            (scope.outline.empty() || contains(scope.outline, inside.centre()))) {
            const double share = glm::length(inside.size()) / glm::length(plan(wall.box).size());
            sum += wall.area_m2 * share * std::min(most_height_m / wall.box.size().z, 1.0);
        }
    });
    return sum;
}

}  // namespace

void put_in_order(Sensors& sensors, const Region& region) {
    const auto facades = std::ranges::stable_partition(
        sensors, [](const Sensor& one) { return one.surface != Surface::facade; });
    std::ranges::sort(sensors.begin(), facades.begin(), {}, [](const Sensor& one) {
        return std::tuple(one.index, one.is_off_centre, one.place.x, one.place.y, one.place.z, one.building);
    });
    std::ranges::stable_sort(facades, {}, [&](const Sensor& sensor) {
        const WallCell wall =
            region.wall_cell(glm::dvec3(sensor.place - standoff_m * sensor.normal), sensor.normal);
        return std::tuple(wall.side, wall.cell.x, wall.cell.y, wall.depth_m, sensor.place.x, sensor.place.y);
    });
}

double facade_area_m2(const Scene& scene, const Scope& scope, double most_height_m) {
    double sum = 0;
    for (const Tile& tile : scene.tiles) {
        sum += plan(tile.bounds).overlap(scope.box).empty() ? 0 : wall_area_m2(tile, scope, most_height_m);
    }
    return sum;
}

Sensors place_on_facades(const TraceScene& casters, const Region& region, const SensorOptions& sensor_options,
                         const Box2& box) {
    const std::vector<Tile>& tiles = casters.scene().tiles;
    std::vector<Sensors> by_tile(tiles.size());
    tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t number) {
        const Tile& tile = tiles[number];
        WallSampler sampler(casters, region, sensor_options, by_tile[number]);
        if ((tile.is_proposed && sensor_options.in_both_scenarios) ||
            plan(tile.bounds).overlap(box).empty()) {
            return;
        }
        for_each_wall(tile, [&](const Wall& wall) {
            if (region.scope.has_building(wall.building) &&
                !plan(wall.box).overlap(box).overlap(region.box()).empty()) {
                sampler.sample(wall);
            }
        });
    });
    Sensors sensors = concatenated(std::move(by_tile));
    drop_twins(sensors, region);
    return sensors;
}

}  // namespace sunfield
