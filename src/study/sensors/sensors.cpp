#include "study/sensors/sensors.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/fail.h"
#include "core/text.h"
#include "study/sensors/local_frame.h"

namespace sunfield {
namespace {

/// The cells of one row, from `first` to before `end`.
struct CellRun {
    int row = 0;
    int first = 0;
    int end = 0;

    auto operator<=>(const CellRun&) const = default;
};

/// Adds the runs of cells from `low` to `high` whose centres lie in the polygon.
void add_runs(const Polygon& polygon, const Region& region, glm::ivec2 low, glm::ivec2 high,
              std::vector<CellRun>& runs) {
    const Box2 box = bounds({polygon});
    const auto column_from = [&](double x) {
        return static_cast<int>(
            std::clamp<double>(std::ceil((x - region.corner.x) / region.cell_m - 0.5), low.x, high.x + 1));
    };
    for (int row = std::max(low.y, region.cell_at(box.min).y);
         row <= std::min(high.y, region.cell_at(box.max).y); ++row) {
        const std::vector<double> crossings = crossings_at(polygon, region.centre_of({0, row}).y);
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            runs.push_back({row, column_from(crossings[i - 1]), column_from(crossings[i])});
        }
    }
}

/// Returns the cells of the region's ground that lie in the box, each once and in order.
std::vector<CellRun> ground_cells(const Region& region, const Box2& box) {
    std::vector<CellRun> runs;
    for (const Polygon& polygon : region.scope.ground.empty() ? region.shape() : region.scope.ground) {
        add_runs(polygon, region, region.cell_at(box.min), region.cell_at(box.max), runs);
    }
    std::ranges::sort(runs);
    for (std::size_t i = 1; i < runs.size(); ++i) {
        if (runs[i].row == runs[i - 1].row) {
            runs[i].first = std::max(runs[i].first, runs[i - 1].end);
            runs[i].end = std::max(runs[i].end, runs[i].first);
        }
    }
    return runs;
}

/// Returns the ground below a roof that lies `roof_m` under `from`, if a person has room to stand there.
std::optional<TriangleHit> covered_ground(const TraceScene& casters, glm::vec3 from, float roof_m) {
    constexpr float headroom_m = 2;
    constexpr glm::vec3 up(0, 0, 1);
    const glm::vec3 waist(glm::vec2(from), casters.scene().land.terrain.z(from) + headroom_m / 2);
    if (from.z - roof_m < waist.z || casters.holder_of(Scenario::after, waist) ||
        casters.hit(Scenario::after, waist, up, headroom_m / 2)) {
        return std::nullopt;
    }
    std::optional<TriangleHit> floor = casters.hit(Scenario::after, waist, -up, headroom_m);
    if (!floor || floor->building != no_building || casters.is_in_room(Scenario::after, waist)) {
        return std::nullopt;
    }
    floor->range_m += from.z - waist.z;
    return floor;
}

std::optional<Sensor> top_of(const TraceScene& casters, const Region& region, glm::ivec2 cell, float top_z,
                             const SensorOptions& sensor_options) {
    const glm::dvec2 place = region.centre_of(cell);
    const glm::vec3 from(place, top_z);
    constexpr glm::vec3 down(0, 0, -1);
    const bool is_uncovered =
        sensor_options.in_both_scenarios && casters.only_in(Scenario::before).hit(from, down, 1e9F);
    std::optional<TriangleHit> hit =
        casters.hit(is_uncovered ? Scenario::after : sensor_options.scenario(), from, down);
    if (sensor_options.under_cover && hit && hit->building != no_building) {
        hit = covered_ground(casters, from, hit->range_m);
    }
    const bool is_roof = hit && hit->building != no_building;
    if (!hit || !(is_roof ? sensor_options.roofs : sensor_options.ground) ||
        (is_roof && hit->normal.z < least_roof_normal_z)) {
        return std::nullopt;
    }
    if (sensor_options.in_both_scenarios &&
        (is_uncovered || casters.only_in(Scenario::after).hit(from, down, hit->range_m + 0.01F)) &&
        std::ranges::none_of(sensor_options.spaces_on_plot,
                             [&](const Footprint& space) { return contains(space, place); })) {
        return std::nullopt;
    }
    const glm::vec3 lifted(
        place, top_z - hit->range_m + static_cast<float>(is_roof ? standoff_m : sensor_options.height_m));
    const auto cell_m2 = static_cast<float>(region.cell_m * region.cell_m);
    return Sensor{.place = lifted,
                  .normal = hit->normal,
                  .area_m2 = is_roof ? cell_m2 / hit->normal.z : cell_m2,
                  .building = hit->building,
                  .index = region.index_of(cell),
                  .surface = is_roof ? Surface::roof : Surface::ground,
                  .is_built_over = is_built_over(casters, lifted, sensor_options),
                  .is_uncovered = is_uncovered && casters.only_in(Scenario::before).holder_of(lifted)};
}

}  // namespace

void choose_surfaces(std::string_view list, SensorOptions& sensor_options) {
    const std::string words = lower(trim(list));
    if (words == "auto") {
        return;
    }
    sensor_options.ground = sensor_options.roofs = sensor_options.facades = false;
    for (const std::string_view word : split(words, ",;+")) {
        const bool is_all = word == "all";
        const bool is_ground = is_all || word == "ground";
        const bool is_roofs = is_all || word == "roofs" || word == "roof";
        const bool is_facades = is_all || word == "facades" || word == "facade" || word == "walls";
        if (!is_ground && !is_roofs && !is_facades) {
            refuse("study.surfaces names {}, but takes ground, roofs and facades.", in_quotes(word));
        }
        sensor_options.ground = sensor_options.ground || is_ground;
        sensor_options.roofs = sensor_options.roofs || is_roofs;
        sensor_options.facades = sensor_options.facades || is_facades;
    }
}

bool is_built_over(const TraceScene& casters, glm::vec3 point, const SensorOptions& sensor_options) {
    return sensor_options.in_both_scenarios && casters.only_in(Scenario::after).holder_of(point);
}

Sensors concatenated(std::vector<Sensors> groups) {
    Sensors all;
    all.reserve(std::transform_reduce(groups.begin(), groups.end(), std::size_t{0}, std::plus(),
                                      [](const Sensors& some) { return some.size(); }));
    for (Sensors& some : groups) {
        all.insert(all.end(), some.begin(), some.end());
        some = Sensors();
    }
    return all;
}

Sensors place_on_plan(const TraceScene& casters, const Region& region, const SensorOptions& sensor_options,
                      const Box2& box) {
    const Scene& scene = casters.scene();
    double top_z = std::max({scene.standing.max.z, scene.land.highest_m, 0.0});
    for (const Tile& tile : scene.replaced_tiles) {
        top_z = std::max(top_z, tile.bounds.max.z);
    }
    const std::vector<CellRun> runs = ground_cells(region, box);
    std::vector<std::size_t> starts{0};
    for (const CellRun& run : runs) {
        starts.push_back(starts.back() + run.end - run.first);
    }
    Sensors sensors(starts.back(), Sensor{.area_m2 = 0});
    tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t i) {
        for (int x = runs[i].first; x < runs[i].end; ++x) {
            if (const std::optional<Sensor> sensor = top_of(casters, region, {x, runs[i].row},
                                                            static_cast<float>(top_z + 1), sensor_options)) {
                sensors[starts[i] + x - runs[i].first] = *sensor;
            }
        }
    });
    std::erase_if(sensors, [](const Sensor& sensor) { return sensor.area_m2 == 0; });
    return sensors;
}

Sensors place_sensors(const TraceScene& casters, const Region& region, const SensorOptions& sensor_options,
                      const Box2& box) {
    SensorOptions on_ground = sensor_options;
    on_ground.roofs = false;
    std::vector<Sensors> groups(3);
    groups[0] = sensor_options.ground ? place_on_plan(casters, region, on_ground, box) : Sensors();
    groups[1] = sensor_options.roofs ? place_on_roofs(casters, region, sensor_options, box) : Sensors();
    groups[2] = sensor_options.facades ? place_on_facades(casters, region, sensor_options, box) : Sensors();
    Sensors sensors = concatenated(std::move(groups));
    put_in_order(sensors, region);
    return sensors;
}

PlacedPoints place_points(const TraceScene& casters, const StudyInputs& study_inputs,
                          const SensorOptions& sensor_options) {
    // A point that is further from a wall than this is not taken to be a window in it.
    constexpr float near_wall_m = 0.6F;
    const TriangleSet& replaced = casters.only_in(Scenario::before);
    LocalFrames frames(casters.scene());
    PlacedPoints placed;
    for (std::size_t i = 0; i < study_inputs.points.size(); ++i) {
        const SensorPoint& point = study_inputs.points[i];
        const glm::vec3 normal = frames.at(point.place).to_site(point.normal);
        const double ground_z = casters.ground_z(point.place);
        const double height_m =
            point.level_m ? *point.level_m - casters.scene().land.terrain.drop(point.place) - ground_z
                          : point.height_m.value_or(sensor_options.height_m);
        if (height_m < -0.5) {
            placed.buried.push_back(i);
            continue;
        }
        glm::vec3 place(point.place, ground_z + std::max(height_m, 0.01));
        // A point that was drawn on a wall or a roof may have fallen just inside it, and is moved out. The
        // tolerance grows because, far from the origin, a float cannot resolve 5 mm.
        const float doubt_m = 0.005F + 2e-7F * glm::length(place);
        if (casters.holder_of(sensor_options.scenario(), place - doubt_m * normal) ||
            is_built_over(casters, place - doubt_m * normal, sensor_options)) {
            place += 2 * standoff_m * normal;
        }
        const bool is_on_proposal =
            sensor_options.in_both_scenarios && !is_built_over(casters, place, sensor_options) &&
            casters.only_in(Scenario::after).hit(place, -normal, near_wall_m) &&
            !casters.hit(Scenario::before, place + 0.01F * normal, -normal, near_wall_m) &&
            !casters.lasting().holder_of(place);
        if (is_on_proposal) {
            placed.sensors.push_back({.place = place,
                                      .normal = normal,
                                      .index = i,
                                      .surface = Surface::point,
                                      .is_on_proposal = true});
        } else if (sensor_options.in_both_scenarios &&
                   (replaced.holder_of(place) || replaced.hit(place, -normal, near_wall_m))) {
            placed.replaced.push_back(i);
        } else if (casters.holder_of(sensor_options.scenario(), place)) {
            placed.indoors.push_back(i);
        } else {
            const std::optional<TriangleHit> ahead =
                casters.hit(sensor_options.scenario(), place, normal, near_wall_m / 2);
            if (ahead && ahead->building != no_building && glm::dot(ahead->normal, normal) < -0.5F) {
                placed.reversed.push_back(i);
            }
            placed.sensors.push_back({.place = place,
                                      .normal = normal,
                                      .index = i,
                                      .surface = Surface::point,
                                      .is_built_over = is_built_over(casters, place, sensor_options)});
        }
    }
    return placed;
}

}  // namespace sunfield
