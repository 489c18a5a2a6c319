#include "study/heat/patches.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <bit>

#include "core/cells.h"
#include "core/fail.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

constexpr double least_square_m = 25;
constexpr int usual_squares_in_margin = 2;

/// An option's effect on the air comes from a whole neighbourhood, which the margin of a small area must
/// hold.
constexpr double least_width_for_options_m = 400;

/// One sun and one weather serve the whole study, which holds only over a town.
constexpr double widest_m = 30'000;

constexpr glm::vec3 up(0, 0, 1);

std::uint64_t hash_of(glm::ivec3 cube, Facing facing) {
    const glm::u64vec3 bits = glm::u64vec3(glm::uvec3(cube));
    return scramble((bits.x << 40U) ^ ((bits.y & 0xFFFFFFU) << 16U) ^ ((bits.z & 0x1FFFU) << 3U) ^
                    static_cast<std::uint64_t>(facing));
}

/// Returns the offsets of a cube's neighbours, the nearest first. Their z is along the surface's normal.
const std::array<glm::ivec3, 26>& neighbour_offsets() {
    static const std::array<glm::ivec3, 26> offsets = [] {
        std::array<glm::ivec3, 26> all{};
        for (int n = 0; n < 26; ++n) {
            const int place = n < 13 ? n : n + 1;
            all.at(n) = glm::ivec3(place % 3, place / 3 % 3, place / 9) - 1;
        }
        std::ranges::stable_sort(all, {}, [](glm::ivec3 one) {
            return 2 * (std::abs(one.x) + std::abs(one.y)) + std::abs(one.z);
        });
        return all;
    }();
    return offsets;
}

}  // namespace

Facing facing_of(glm::vec3 normal, std::uint32_t building) {
    if (building == no_building) {
        return Facing::ground;
    }
    if (std::abs(normal.z) >= least_roof_normal_z) {
        return normal.z > 0 ? Facing::roof : Facing::underside;
    }
    return static_cast<Facing>(side_of(normal));
}

SurfacePatches::SurfacePatches(const StudyContext& context, const TraceScene& casters,
                               const StudyResult& result, const SiteMaterials& materials) {
    const std::optional<double> cell_m =
        result.is_of_points ? context.settings.study.grid_m : result.region.cell_m;
    mark_squares(result.sensors, cell_m.value_or(1), context.shared != nullptr);
    place(context, casters, cell_m);
    add_undersides(casters);
    // Patches that see each other then lie close together in memory.
    tbb::parallel_sort(all.begin(), all.end(), [&](const Sensor& a, const Sensor& b) {
        const auto key = [&](const Sensor& one) {
            const glm::ivec2 square = squares_.cell_at(one.place);
            return std::tuple(square.y, square.x, one.surface, one.place.y, one.place.x, one.place.z,
                              one.normal.x, one.normal.y, one.building);
        };
        return key(a) < key(b);
    });
    build_table();
    of_sensor.reserve(result.sensors.size());
    for (const Sensor& sensor : result.sensors) {
        of_sensor.push_back(patch_for(sensor, casters));
    }
    makeups.resize(all.size());
    tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t i) {
        makeups[i] = materials.at(all[i].place, all[i].normal, all[i].building);
    });
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        const std::uint32_t top = facing_of(all[i].normal, all[i].building) == Facing::underside
                                      ? find(all[i].place, Facing::roof)
                                      : none;
        if (top != none && makeups[top].is_canopy) {
            undersides.emplace_back(i, top);
            makeups[i].material = makeups[top].material;
        }
    }
}

void SurfacePatches::mark_squares(const Sensors& sensors, double cell_m, bool has_options) {
    Box2 box;
    std::ranges::for_each(sensors, [&](const Sensor& sensor) { box.add(glm::dvec2(sensor.place)); });
    if (longer_side(box) > widest_m) {
        refuse(
            "the sensors spread over {:.0f} km, and a heat study takes {:.0f} km at most. Study each town by "
            "itself.",
            longer_side(box) / 1000, widest_m / 1000);
    }
    const double side_m = std::max(least_square_m, cell_m);
    const double lacking_m = has_options ? least_width_for_options_m - longer_side(box) : 0;
    const int squares_in_margin = std::max(usual_squares_in_margin, static_cast<int>(lacking_m / 2 / side_m));
    const Box2 grown = box.grown((squares_in_margin + 1) * side_m);
    Grid<std::uint8_t> own({glm::floor(grown.min / side_m) * side_m, grown.max}, side_m, 0);
    std::ranges::for_each(sensors, [&](const Sensor& sensor) { own[own.cell_at(sensor.place)] = 1; });
    squares_ = own;
    for_each_cell(own, [&](glm::ivec2 square) {
        const int across = 2 * squares_in_margin + 1;
        for (int n = 0; n < across * across && own[square] != 0; ++n) {
            squares_[square + glm::ivec2(n % across, n / across) - squares_in_margin] = 1;
        }
    });
}

double SurfacePatches::plan_area_m2() const {
    return static_cast<double>(std::ranges::count(squares_.values, 1)) * squares_.cell_m * squares_.cell_m;
}

void SurfacePatches::place(const StudyContext& context, const TraceScene& casters,
                           std::optional<double> cell_m) {
    Scope scope{squares_.box()};
    for_each_cell(squares_, [&](glm::ivec2 square) {
        const glm::dvec2 centre = squares_.centre_of(square);
        if (squares_[square] != 0) {
            scope.ground.push_back({ring_around(Box2{centre, centre}.grown(squares_.cell_m / 2))});
        }
    });
    for (const Building& building : context.loaded.site.buildings) {
        const Box2 box = extent_of(building).overlap(scope.box);
        bool is_near = false;
        for (int y = box.empty() ? 0 : squares_.cell_at(box.min).y;
             !box.empty() && y <= squares_.cell_at(box.max).y; ++y) {
            for (int x = squares_.cell_at(box.min).x; x <= squares_.cell_at(box.max).x; ++x) {
                is_near = is_near || covers(squares_.centre_of({x, y}));
            }
        }
        scope.buildings.push_back(is_near);
    }
    const double surface_m2 = plan_area_m2() + facade_area_m2(context.loaded.scene, scope, 1e9);
    const Budget budget{heat_budget.usual, 1.5 * heat_budget.most, heat_budget.least_usual_m};
    const Region region = cut_region(std::move(scope), surface_m2, cell_m, budget);
    cell_m_ = region.cell_m;
    all = place_sensors(casters, region, {.facades = true, .under_cover = true}, region.box());
    std::erase_if(all, [&](const Sensor& patch) { return !covers(patch.place); });
}

void SurfacePatches::add_undersides(const TraceScene& casters) {
    Sensors above(all.size(), Sensor{.area_m2 = 0});
    tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t i) {
        const std::optional<TriangleHit> hit =
            all[i].surface == Surface::ground ? casters.hit(Scenario::after, all[i].place, up) : std::nullopt;
        if (hit && hit->building != no_building) {
            above[i] = {all[i].place + hit->range_m * up + standoff_m * hit->normal,
                        hit->normal,
                        all[i].area_m2,
                        hit->building,
                        0,
                        Surface::roof};
        }
    });
    std::ranges::copy_if(above, std::back_inserter(all), [](const Sensor& one) { return one.area_m2 > 0; });
}

void SurfacePatches::build_table() {
    table_.resize(std::bit_ceil(2 * all.size() + 2));
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        const std::uint64_t hash = hash_of(glm::floor(glm::dvec3(all[i].place) / cell_m_),
                                           facing_of(all[i].normal, all[i].building));
        const auto check = static_cast<std::uint32_t>(hash >> 32U);
        std::size_t slot = hash & (table_.size() - 1);
        while (table_[slot].patch != none && table_[slot].check != check) {
            slot = (slot + 1) & (table_.size() - 1);
        }
        if (table_[slot].patch == none || all[table_[slot].patch].area_m2 < all[i].area_m2) {
            table_[slot] = {check, i};
        }
    }
}

std::uint32_t SurfacePatches::patch_in(glm::ivec3 cube, Facing facing) const {
    const std::uint64_t hash = hash_of(cube, facing);
    std::size_t slot = hash & (table_.size() - 1);
    while (table_[slot].patch != none && table_[slot].check != hash >> 32U) {
        slot = (slot + 1) & (table_.size() - 1);
    }
    return table_[slot].patch;
}

std::uint32_t SurfacePatches::find(glm::vec3 point, Facing facing) const {
    if (!covers(point)) {
        return none;
    }
    const glm::ivec3 cube = glm::floor(glm::dvec3(point) / cell_m_);
    std::uint32_t patch = patch_in(cube, facing);
    for (const auto* offset = neighbour_offsets().begin();
         patch == none && offset != neighbour_offsets().end(); ++offset) {
        const glm::ivec3 turned = facing >= Facing::roof   ? *offset
                                  : facing <= Facing::west ? glm::ivec3(offset->z, offset->x, offset->y)
                                                           : glm::ivec3(offset->x, offset->z, offset->y);
        patch = patch_in(cube + turned, facing);
    }
    return patch;
}

// A sensor that has no patch at its very place gets one of its own, which no other patch sees.
std::uint32_t SurfacePatches::patch_for(const Sensor& sensor, const TraceScene& casters) {
    constexpr float near_wall_m = 0.6F;
    Sensor patch = sensor;
    if (sensor.surface == Surface::ground || sensor.surface == Surface::point) {
        glm::vec3 way = std::abs(sensor.normal.z) < least_roof_normal_z && sensor.surface == Surface::point
                            ? -sensor.normal
                            : -up;
        std::optional<TriangleHit> hit =
            way == -up ? std::nullopt : casters.hit(Scenario::after, sensor.place, way, near_wall_m);
        way = hit ? way : -up;
        hit = hit ? hit : casters.hit(Scenario::after, sensor.place, way);
        const TriangleHit found = hit.value_or(TriangleHit{standoff_m});
        patch = {sensor.place + found.range_m * way + standoff_m * (way == -up ? up : found.normal),
                 found.normal,
                 0,
                 found.building,
                 0,
                 sensor.surface};
    }
    const std::uint32_t near = find(patch.place, facing_of(patch.normal, patch.building));
    if (near != none && glm::distance(all[near].place, patch.place) < 0.02F &&
        glm::dot(all[near].normal, patch.normal) > 0.999F) {
        return near;
    }
    patch.area_m2 = 0;
    all.push_back(patch);
    return static_cast<std::uint32_t>(all.size() - 1);
}

}  // namespace sunfield
