#include "mesh/build_scene.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <span>

#include "core/random.h"
#include "mesh/extrude.h"
#include "mesh/streets.h"

namespace sunfield {
namespace {

/// Small enough that a view of one district skips most of a city, large enough that draw calls are few.
constexpr std::size_t prisms_per_tile = 512;

std::vector<Prism> prisms_of(const Site& site) {
    std::vector<double> whole_tops(site.buildings.size());
    for (const Building& building : site.buildings) {
        if (!building.footprint.empty()) {
            whole_tops[building.whole] = std::max(whole_tops[building.whole], building.top_m);
        }
    }
    std::vector<Prism> prisms;
    for (std::size_t index = 0; index < site.buildings.size(); ++index) {
        const Building& building = site.buildings[index];
        const auto index_tint = static_cast<std::uint32_t>(index | scramble(building.whole) << 24U);
        for (const Polygon& polygon : building.footprint) {
            prisms.push_back(
                {&polygon, building.base_m, building.top_m, whole_tops[building.whole], index_tint});
        }
    }
    return prisms;
}

glm::dvec2 place_of(const Prism& prism) {
    return prism.plan->front().front();
}

Box2 spread_of(std::span<const Prism> prisms) {
    Box2 box;
    for (const Prism& prism : prisms) {
        box.add(place_of(prism));
    }
    return box;
}

/// Halves the prisms across their longer side, again and again, so that tiles are small where the city is
/// dense.
void split_into_tiles(std::span<Prism> prisms, std::vector<std::span<Prism>>& tiles) {
    if (prisms.size() <= prisms_per_tile) {
        tiles.push_back(prisms);
        return;
    }
    const glm::dvec2 size = spread_of(prisms).size();
    const int axis = size.x > size.y ? 0 : 1;
    const std::size_t half = prisms.size() / 2;
    std::ranges::nth_element(prisms, prisms.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Prism& prism) { return place_of(prism)[axis]; });
    split_into_tiles(prisms.first(half), tiles);
    split_into_tiles(prisms.subspan(half), tiles);
}

Tile build_tile(std::span<Prism> prisms) {
    // Tall ones hide the most, so drawing them first saves shading.
    std::ranges::stable_sort(prisms, std::greater(), &Prism::top_m);
    Tile tile;
    tile.origin = {glm::round(spread_of(prisms).centre()), 0};
    std::vector<std::uint32_t> floors;
    for (const Prism& prism : prisms) {
        extrude(prism, tile, floors);
    }
    tile.exposed_indices = tile.indices.size();
    tile.indices.insert(tile.indices.end(), floors.begin(), floors.end());
    tile.indices.shrink_to_fit();
    tile.vertices.shrink_to_fit();
    return tile;
}

}  // namespace

Scene build_scene(const Site& site) {
    std::vector<Prism> prisms = prisms_of(site);
    std::vector<std::span<Prism>> groups;
    split_into_tiles(prisms, groups);

    Scene scene;
    scene.origin = site.origin;
    scene.tiles.resize(groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(),
                      [&](std::size_t i) { scene.tiles[i] = build_tile(groups[i]); });
    for (const Tile& tile : scene.tiles) {
        scene.bounds.add(tile.bounds);
    }
    scene.bounds.min.z = 0;
    scene.streets = find_streets(scene);
    return scene;
}

}  // namespace sunfield
