#include "mesh/build_scene.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <span>
#include <tuple>

#include "mesh/build_landscape.h"
#include "mesh/decks.h"
#include "mesh/faces.h"
#include "mesh/roofs.h"
#include "mesh/streets.h"
#include "site/building_history.h"

namespace sunfield {
namespace {

/// Tiles are small enough that a view of one district skips most of a city, and large enough that draw calls
/// are few.
constexpr std::size_t prisms_per_tile = 512;

std::vector<Prism> prisms_of(const Site& site, std::span<const Trimming> trimmings,
                             std::vector<SceneBuilding>& described) {
    std::vector<double> whole_tops(site.buildings.size());
    for (const Building& building : site.buildings) {
        if (!building.footprint.empty()) {
            whole_tops[building.group_id] = std::max(whole_tops[building.group_id], building.top_m);
        }
    }
    // A few buildings were raised to clear a slope. A raised top applies only to the polygons on the same
    // ground level.
    std::map<std::pair<std::size_t, double>, double> raised_tops;
    for (const Building& building : site.buildings) {
        for (const GroundContact& contact : building.contacts) {
            if (contact.top_m > whole_tops[building.group_id]) {
                double& top_m = raised_tops[{building.group_id, contact.ground_m}];
                top_m = std::max(top_m, contact.top_m);
            }
        }
    }
    std::vector<Prism> prisms;
    for (std::size_t index = 0; index < site.buildings.size(); ++index) {
        const Building& building = site.buildings[index];
        const auto index_tint =
            static_cast<std::uint32_t>(index | std::size_t{tint_of(building.group_id)} << 24U);
        described.push_back({building.appearance, static_cast<float>(building.top_m),
                             static_cast<float>(whole_tops[building.group_id]),
                             static_cast<std::uint32_t>(building.group_id), building.years});
        const std::size_t count =
            building.shell ? std::min<std::size_t>(building.footprint.size(), 1) : building.footprint.size();
        for (std::size_t polygon = 0; polygon < count; ++polygon) {
            const GroundContact contact = building.contact(polygon);
            const auto raised = raised_tops.find({building.group_id, contact.ground_m});
            prisms.push_back({&building.footprint[polygon], building.base_m, contact.top_m,
                              raised == raised_tops.end() ? whole_tops[building.group_id] : raised->second,
                              index_tint, contact.ground_m - contact.drop_m, &building});
            if (!trimmings.empty() && !trimmings[index].roles.empty()) {
                prisms.back().roles = trimmings[index].roles[polygon];
                prisms.back().overhang_m = trimmings[index].overhang_m;
            }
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

/// Splits the prisms recursively at the median of their longer axis, as a k-d tree does, so that tiles are
/// small where the city is dense.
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

Tile build_tile(std::span<Prism> prisms, std::atomic<std::size_t>& flattened_roofs) {
    // Tall prisms hide the most, so drawing them first saves shading.
    std::ranges::stable_sort(prisms, std::greater(), &Prism::top_m);
    Tile tile;
    tile.origin = {glm::round(spread_of(prisms).centre()), 0};
    std::vector<std::uint32_t> floors;
    tile.is_shells = prisms.front().building->shell != nullptr;
    tile.is_proposed = prisms.front().building->phase == Phase::proposed;
    for (const Prism& prism : prisms) {
        if (tile.is_shells) {
            add_shell(prism, tile);
        } else if (prism.building->roof.shape == RoofShape::flat) {
            extrude(prism, tile, floors);
        } else if (!extrude_with_roof(prism, tile, floors)) {
            ++flattened_roofs;
            extrude(prism, tile, floors);
        }
    }
    tile.exposed_indices = tile.indices.size();
    tile.indices.insert(tile.indices.end(), floors.begin(), floors.end());
    tile.indices.shrink_to_fit();
    tile.vertices.shrink_to_fit();
    return tile;
}

}  // namespace

Scene mesh_buildings(const Site& site, std::span<const Trimming> trimmings) {
    Scene scene;
    scene.buildings.reserve(site.buildings.size());
    std::vector<Prism> prisms = prisms_of(site, trimmings, scene.buildings);
    scene.origin = site.origin;
    scene.years = years_of_change(site.buildings);
    if (prisms.empty()) {
        scene.streets = Grid<std::uint8_t>({{0, 0}, {1, 1}}, 1, 0);
        return scene;
    }
    std::vector<std::span<Prism>> groups;
    const auto kind_of = [](const Prism& prism) {
        return std::tuple(prism.building->phase, prism.building->shell != nullptr,
                          prism.building->years.has_end());
    };
    for (auto first = prisms.begin(); first != prisms.end();) {
        const auto last = std::partition(
            first, prisms.end(),
            [&, kind = kind_of(*first)](const Prism& prism) { return kind_of(prism) == kind; });
        split_into_tiles({first, last}, groups);
        first = last;
    }
    std::atomic<std::size_t> flattened_roofs = 0;
    std::vector<Tile> tiles(groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(),
                      [&](std::size_t i) { tiles[i] = build_tile(groups[i], flattened_roofs); });
    scene.flattened_roofs = flattened_roofs;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (!tiles[i].indices.empty()) {
            const Building& first = *groups[i].front().building;
            (first.years.has_end()            ? scene.former_tiles
             : first.phase == Phase::replaced ? scene.replaced_tiles
                                              : scene.tiles)
                .push_back(std::move(tiles[i]));
        }
    }
    for (const Tile& tile : scene.tiles) {
        scene.bounds.add(tile.bounds);
    }
    scene.bounds.min.z = std::ranges::min(prisms, {}, &Prism::foot_z).foot_z;
    scene.streets = find_streets(scene);
    return scene;
}

Scene build_scene(const Site& site, KeptWork* kept) {
    Scene scene = mesh_buildings(site);
    for (const Way& way : site.streetscape.ways) {
        if (!way.piers.empty()) {
            scene.ribbons.push_back(deck_of(way, site.terrain));
        }
    }
    build_landscape(site, scene, kept);
    return scene;
}

}  // namespace sunfield
