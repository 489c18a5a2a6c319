#include "mesh/build_landscape.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/blur.h"
#include "site/terrain_fingerprint.h"

namespace sunfield {
namespace {

/// Returns how far each cell lies below the mean of its surroundings, as a slope, at three scales.
std::array<Grid<float>, 3> hollows(const Grid<float>& elevation, double data_cell_m) {
    constexpr std::array<double, 3> radii_in_data_cells{2, 7, 24};
    std::array<Grid<float>, 3> found;
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t i) {
        const int radius =
            std::clamp(static_cast<int>(radii_in_data_cells.at(i) * data_cell_m / elevation.cell_m), 1, 400);
        Grid<float>& hollow = found.at(i) = elevation;
        box_blur(hollow, radius);
        const auto per_m = static_cast<float>(1 / (radius * elevation.cell_m));
        std::ranges::transform(hollow.values, elevation.values, hollow.values.begin(),
                               [&](float mean, float own) { return (mean - own) * per_m; });
    });
    return found;
}

/// Computes a level's relief map: normals, sky visibility and gullies. Toward its border it blends into
/// `next`, the relief of the coarser level, so that no seam shows. `next` may be null.
Grid<ReliefCell> relief_of(const Grid<float>& elevation, double data_cell_m, const Grid<ReliefCell>* next) {
    const std::array<Grid<float>, 3> hollow = hollows(elevation, data_cell_m);
    const glm::ivec2 last = elevation.size - 1;
    const float band = 0.08F * static_cast<float>(std::min(last.x, last.y));
    Grid<ReliefCell> relief;
    relief.corner = elevation.corner;
    relief.cell_m = elevation.cell_m;
    relief.size = elevation.size;
    relief.values.resize(elevation.values.size());
    tbb::parallel_for(0, elevation.size.y, [&](int y) {
        for (glm::ivec2 cell(0, y); cell.x <= last.x; ++cell.x) {
            const glm::ivec2 low = glm::max(cell - 1, 0);
            const glm::ivec2 high = glm::min(cell + 1, last);
            const glm::vec2 rise(elevation[{high.x, y}] - elevation[{low.x, y}],
                                 elevation[{cell.x, high.y}] - elevation[{cell.x, low.y}]);
            const glm::vec3 normal =
                glm::normalize(glm::vec3(-rise / glm::vec2(glm::max(high - low, 1)), elevation.cell_m));
            const glm::vec3 depths(hollow[0][cell], hollow[1][cell], hollow[2][cell]);
            const float sky = 1 / (1 + glm::dot(glm::max(depths, 0.F), glm::vec3(1.1F)));
            const float gully = std::clamp(glm::dot(depths, {2.6F, 1.6F, 0.6F}), -1.F, 1.F);
            glm::vec4 bytes(128 + 127 * normal.x, 128 + 127 * normal.y, 255 * sky, 128 + 127 * gully);
            const float inward =
                static_cast<float>(std::min({cell.x, y, last.x - cell.x, last.y - y})) / band;
            if (next != nullptr && inward < 1) {
                bytes = glm::mix(next->at<glm::vec4>(elevation.centre_of(cell)), bytes, inward);
            }
            relief[cell] = bytes + 0.5F;
        }
    });
    return relief;
}

void measure_landscape(Landscape& land) {
    const Terrain& terrain = land.terrain;
    Box<glm::dvec1> all;
    Box<glm::dvec1> known;
    for (const TerrainLevel& level : terrain.levels) {
        constexpr int block_cells = 16;
        Grid<glm::vec2>& blocks =
            land.blocks.emplace_back(level.elevation.box().grown(level.elevation.cell_m / 4),
                                     block_cells * level.elevation.cell_m, glm::vec2(1e9F, -1e9F));
        for (glm::ivec2 cell(0); cell.y < level.elevation.size.y; ++cell.y) {
            for (cell.x = 0; cell.x < level.elevation.size.x; ++cell.x) {
                const glm::dvec1 elevation(level.elevation[cell]);
                const glm::dvec2 place = level.elevation.centre_of(cell);
                all.add(elevation);
                glm::vec2& block = blocks[blocks.cell_at(place)];
                block = {std::min(block.x, level.elevation[cell]), std::max(block.y, level.elevation[cell])};
                if (glm::clamp(place, terrain.known.min, terrain.known.max) == place) {
                    known.add(elevation);
                }
            }
        }
        land.has_water = land.has_water || std::ranges::max(level.water_depth.values) > 0;
    }
    known = known.empty() ? all : known;
    const Box2 plan = terrain.known.empty() ? terrain.levels.front().elevation.box() : terrain.known;
    land.extent = {{plan.min, known.min.x}, {plan.max, known.max.x}};
    land.lowest_m = all.min.x;
    land.highest_m = all.max.x;
}

/// Returns all of a landscape that follows from its terrain alone.
Landscape shaped(Terrain terrain) {
    Landscape land;
    land.terrain = std::move(terrain);
    if (!land.exists()) {
        return land;
    }
    measure_landscape(land);
    const std::vector<TerrainLevel>& levels = land.terrain.levels;
    land.relief.resize(land.terrain.has_relief ? levels.size() : 0);
    for (std::size_t i = land.relief.size(); i-- > 0;) {
        land.relief[i] = relief_of(levels[i].elevation, land.terrain.data_cell_m,
                                   i + 1 < levels.size() ? &land.relief[i + 1] : nullptr);
    }
    return land;
}

std::vector<Grove> plant(const std::vector<Tree>& trees, const Terrain& terrain) {
    constexpr double grove_m = 160;
    std::map<std::pair<int, int>, Grove> by_square;
    for (const Tree& tree : trees) {
        const glm::ivec2 square = glm::floor(tree.place / grove_m);
        Grove& grove = by_square[{square.x, square.y}];
        grove.trees.push_back({tree, static_cast<float>(terrain.z(tree.place))});
        grove.bounds.add(grove.trees.back().bounds());
    }
    std::vector<Grove> groves;
    groves.reserve(by_square.size());
    for (auto& [square, grove] : by_square) {
        groves.push_back(std::move(grove));
    }
    return groves;
}

}  // namespace

void plant_groves(const std::vector<Tree>& trees, const Terrain& terrain, Scene& scene) {
    scene.groves = plant(trees, terrain);
    scene.standing = scene.bounds;
    for (const Grove& grove : scene.groves) {
        scene.standing.add(grove.bounds);
    }
    for (const PropGroup& group : scene.prop_groups) {
        scene.standing.add(group.bounds);
    }
    for (const Ribbon& ribbon : scene.ribbons) {
        for (std::size_t i = 0; ribbon.support != Support::ground && i < ribbon.points.size(); ++i) {
            const glm::dvec3 point = ribbon.points[i];
            const glm::dvec2 reach(ribbon.width_m + 8);
            scene.standing.add(
                {{glm::dvec2(point) - reach, terrain.z(point)}, {glm::dvec2(point) + reach, point.z + 1}});
        }
    }
}

void build_landscape(const Site& site, Scene& scene, KeptWork* kept) {
    plant_groves(site.trees, site.terrain, scene);
    scene.land = landscape_of(site, kept);
}

Landscape landscape_of(const Site& site, KeptWork* kept) {
    Terrain terrain = site.terrain;
    if (terrain.levels.empty() && !site.images.photo.values.empty()) {
        const Box2 box = site.images.photo.box();
        const double cell_m = glm::length(box.size()) / 16;
        terrain.levels.push_back({{box, cell_m, 0}, {box, cell_m, -1}});
    }
    Landscape land = KeptWork::get(
        kept, "landscape", [&] { return fingerprint_of(terrain); },
        [&] { return shaped(std::move(terrain)); });
    land.cover = site.cover;
    land.images = site.images;
    land.has_water =
        land.has_water ||
        (land.exists() && std::ranges::count(land.cover.shapes, CoverKind::water, &CoverShape::kind) > 0);
    return land;
}

}  // namespace sunfield
