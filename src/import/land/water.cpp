#include "import/land/water.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/distance_field.h"
#include "import/land/sea.h"
#include "site/cover_index.h"
#include "site/terrain_fingerprint.h"

namespace sunfield {
namespace {

using Field = Grid<float>;

constexpr double bed_slope = 1.0 / 8;
constexpr double deepest_m = 30;

/// Water is level this many cells beyond its edge, so that no triangle under it tilts.
constexpr double level_margin = 1.25;

bool is_inland_water(const Patch& patch) {
    return patch.shape.kind == CoverKind::water && patch.flow != Flow::sea;
}

/// Returns a flat level for a site with no terrain. All inland water lies well inside it, so that only the
/// sea reaches its border.
TerrainLevel flat_level(const Land& land) {
    constexpr int cells_a_side = 768;
    Box2 box = land.mapped;
    for (const Patch& patch : land.patches) {
        box.add(is_inland_water(patch) ? bounds(patch.shape) : Box2{});
    }
    const double cell_m = std::max(1.0, longer_side(box) / cells_a_side);
    return {Field(box.grown(16 * cell_m), cell_m, 0), {}};
}

/// The working state of a terrain level while its water is being flattened.
struct Basin {
    Field& elevation;
    Field bed;                   ///< The depth that the terrain shows; 0 where it shows none.
    Grid<std::uint8_t> settled;  ///< A mask of the cells under water whose level has been set.
};

bool shows_sea_bed(const Terrain& terrain, const std::vector<Field>& sea, double sea_m) {
    std::size_t wet = 0;
    std::size_t deep = 0;
    for (std::size_t i = 0; i < sea.size(); ++i) {
        for_each_cell(sea[i], [&](glm::ivec2 cell) {
            wet += sea[i][cell] > 0 ? 1 : 0;
            deep += sea[i][cell] > 0 && terrain.levels[i].elevation[cell] < sea_m - 0.5 ? 1 : 0;
        });
    }
    return 3 * deep > wet;
}

void level_sea(Basin& basin, const Field& seaward, double sea_m, double data_cell_m, bool has_bed) {
    const double ease_m = std::max(1.25 * data_cell_m, 2 * seaward.cell_m);
    for_each_cell(seaward, [&](glm::ivec2 cell) {
        const double inland = -seaward[cell] - level_margin * seaward.cell_m;
        const double height = basin.elevation[cell] - sea_m;
        if (inland <= 0) {
            basin.bed[cell] = has_bed ? static_cast<float>(std::max(-height, 0.01)) : 0;
            basin.settled[cell] = 1;
        }
        if (inland < 3 * ease_m) {
            // Ground below the sea starts farther in, as it would behind a dike.
            const double share = height > 0 ? glm::smoothstep(0.0, ease_m, inland)
                                            : glm::smoothstep(ease_m, 3 * ease_m, inland);
            basin.elevation[cell] = static_cast<float>(sea_m + share * height);
        }
    });
}

struct Lake {
    const CoverShape* shape;
    double level_m;
    double bank_m;  ///< How far from the shore the ground is reshaped.
};

double length_of(const Ring& ring) {
    double length = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        length += glm::distance(ring[i], ring[(i + 1) % ring.size()]);
    }
    return length;
}

/// Tells whether a patch is a lake or other still water. Water of no stated type is taken for a river if it
/// is some forty times as long as it is wide.
bool is_still(const Patch& patch) {
    return is_inland_water(patch) && !patch.shape.area.empty() &&
           (patch.flow == Flow::still ||
            (patch.flow == Flow::unknown &&
             std::pow(length_of(patch.shape.area[0]), 2) < 170 * area(patch.shape)));
}

Lake measure_lake(const CoverShape& shape, const Terrain& terrain) {
    const Ring& ring = shape.area.front();
    const double step_m = length_of(ring) / 200;
    std::vector<double> shore;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 next = ring[(i + 1) % ring.size()];
        const int samples = static_cast<int>(glm::distance(ring[i], next) / step_m) + 1;
        for (int sample = 0; sample < samples; ++sample) {
            shore.push_back(
                terrain.elevation(glm::mix(ring[i], next, static_cast<double>(sample) / samples)));
        }
    }
    // The level is the shore's 10th percentile, since its lowest point may be an error in the data or lie
    // below a dam.
    std::ranges::sort(shore);
    const double level_m = shore[shore.size() / 10];
    return {&shape, level_m, std::min(5 * (shore[shore.size() * 9 / 10] - level_m), 100.0)};
}

void level_lake(Basin& basin, const Lake& lake) {
    Field& elevation = basin.elevation;
    const double cell_m = elevation.cell_m;
    const double bank_m = std::max(lake.bank_m, 2 * cell_m);
    const Box2 box = bounds(*lake.shape).grown(bank_m + 2 * cell_m).overlap(elevation.box());
    if (box.empty() || area(*lake.shape) < cell_m * cell_m) {
        return;
    }
    const glm::ivec2 first = glm::clamp(elevation.cell_at(box.min), glm::ivec2(0), elevation.size - 1);
    const glm::ivec2 last = glm::clamp(elevation.cell_at(box.max), first, elevation.size - 1);
    const Field window({elevation.centre_of(first) - cell_m / 2, elevation.centre_of(last)}, cell_m, 0);
    const Field into = distance_into_water({{*lake.shape}, {}}, window);
    int hollow = 0;
    for_each_cell(into, [&](glm::ivec2 cell) {
        if (into[cell] > 0) {
            hollow += elevation[first + cell] < lake.level_m - 0.5 ? 1 : -1;
        }
    });
    for_each_cell(into, [&](glm::ivec2 local) {
        const glm::ivec2 cell = first + local;
        const double inland = -into[local] - level_margin * cell_m;
        if (basin.settled[cell] != 0 || inland >= bank_m) {
            return;
        }
        if (inland <= 0) {
            basin.bed[cell] =
                hollow > 0 ? static_cast<float>(std::max(lake.level_m - elevation[cell], 0.01)) : 0;
            basin.settled[cell] = 1;
        }
        elevation[cell] = static_cast<float>(
            glm::mix<double>(lake.level_m, elevation[cell], glm::smoothstep(0.0, bank_m, inland)));
    });
}

/// Returns the lakes, largest first. There are none if the terrain has no relief.
std::vector<Lake> find_lakes(const Land& land, const Terrain& terrain) {
    std::vector<Lake> lakes;
    for (const Patch& patch : land.patches) {
        if (terrain.has_relief && is_still(patch)) {
            lakes.push_back(measure_lake(patch.shape, terrain));
        }
    }
    std::ranges::stable_sort(lakes, std::greater(), [](const Lake& lake) { return area(*lake.shape); });
    return lakes;
}

/// Turns signed distances from the shore into water depths. `seaward` is null if there is no sea.
Field depths(Field into, const Field* seaward, const Field& bed) {
    for_each_cell(into, [&](glm::ivec2 cell) {
        const double distance = seaward != nullptr ? std::max(into[cell], (*seaward)[cell]) : into[cell];
        const double guess = std::clamp(distance * bed_slope, -deepest_m, deepest_m);
        // A measured bed too must rise to nothing at the shore.
        const bool is_measured = distance > 0 && bed[cell] > 0;
        into[cell] = static_cast<float>(
            is_measured ? std::clamp<double>(bed[cell], std::min(guess, 0.3), std::max(distance, 0.3))
                        : guess);
    });
    return into;
}

Terrain with_water(Terrain terrain, const Land& land, const std::vector<Field>& sea, double sea_m) {
    const bool has_bed = shows_sea_bed(terrain, sea, sea_m);
    std::vector<Basin> basins;
    basins.reserve(terrain.levels.size());
    for (TerrainLevel& level : terrain.levels) {
        basins.push_back(
            {level.elevation, grid_like(level.elevation, 0.F), grid_like<std::uint8_t>(level.elevation, 0)});
    }
    tbb::parallel_for(std::size_t{0}, sea.size(), [&](std::size_t i) {
        level_sea(basins[i], sea[i], sea_m, terrain.data_cell_m, has_bed);
    });

    const std::vector<Lake> lakes = find_lakes(land, terrain);
    Cover inland;
    for (const Patch& patch : land.patches) {
        if (is_inland_water(patch)) {
            inland.shapes.push_back(patch.shape);
        }
    }
    tbb::parallel_for(std::size_t{0}, basins.size(), [&](std::size_t i) {
        for (const Lake& lake : lakes) {
            level_lake(basins[i], lake);
        }
        terrain.levels[i].water_depth = depths(distance_into_water(inland, basins[i].elevation),
                                               sea.empty() ? nullptr : &sea[i], basins[i].bed);
    });
    for (std::size_t i = basins.size() - 1; i-- > 0 && (!sea.empty() || !inland.shapes.empty());) {
        meet_coarser(terrain.levels[i].elevation, terrain.levels[i + 1].elevation);
        meet_coarser(terrain.levels[i].water_depth, terrain.levels[i + 1].water_depth);
    }
    return terrain;
}

}  // namespace

bool add_water(Land& land, Site& site, const Settings& settings, KeptWork* kept) {
    Terrain& terrain = site.terrain;
    if (terrain.levels.empty() && !land.patches.empty() && !land.mapped.empty()) {
        terrain.levels.push_back(flat_level(land));
    }
    if (terrain.levels.empty()) {
        return false;
    }
    const std::vector<Field> sea = find_sea(land, site, settings);
    const double sea_m = sea_level_of(terrain, settings);
    const auto key_of = [&] {
        Fingerprint print = fingerprint_of(terrain).add(sea, sea_m);
        for (const Patch& patch : land.patches) {
            if (const CoverShape& shape = patch.shape; is_inland_water(patch)) {
                print.add(shape.area, shape.line, shape.width_m, shape.is_raised, patch.flow);
            }
        }
        return print;
    };
    terrain = KeptWork::get(kept, "water", key_of,
                            [&] { return with_water(std::move(terrain), land, sea, sea_m); });
    return !sea.empty();
}

}  // namespace sunfield
