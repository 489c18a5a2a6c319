#include "trace/trace_scene.h"

#include "scene/ribbon_mesh.h"
#include "site/terrain_fingerprint.h"
#include "trace/terrain_triangles.h"

namespace sunfield {
namespace {

std::vector<const Tile*> those_of(const std::vector<Tile>& tiles, bool are_proposed) {
    std::vector<const Tile*> chosen;
    for (const Tile& tile : tiles) {
        if (tile.is_proposed == are_proposed) {
            chosen.push_back(&tile);
        }
    }
    return chosen;
}

double tolerance_for(double spacing_m) {
    return std::max(0.03, spacing_m / 100);
}

/// Bridges count as ground, since people stand on them.
std::shared_ptr<const TriangleChunk> ground_of(const std::shared_ptr<void>& device, const Scene& scene,
                                               const Box2& focus, double spacing_m, KeptWork* kept) {
    const std::vector<glm::vec3> bridges = raised_triangles(scene);
    const auto key_of = [&] { return fingerprint_of(scene.land.terrain).add(focus, spacing_m, bridges); };
    return KeptWork::get(kept, "traced ground", key_of, [&] {
        std::vector<glm::vec3> corners =
            terrain_triangles(scene.land.terrain, focus, tolerance_for(spacing_m));
        corners.insert(corners.end(), bridges.begin(), bridges.end());
        return corners.empty() ? nullptr
                               : std::make_shared<const TriangleChunk>(device, std::span<const Tile* const>(),
                                                                       std::move(corners));
    });
}

}  // namespace

TraceScene::TraceScene(const Scene& scene, const Box2& focus, double spacing_m, bool with_trees,
                       KeptWork* kept)
    : scene_(scene),
      lasting_(device_, those_of(scene.tiles, false), ground_of(device_, scene, focus, spacing_m, kept)),
      replaced_(device_, those_of(scene.replaced_tiles, false), {}),
      proposed_(device_, those_of(scene.tiles, true), {}),
      focus_(focus),
      spacing_m_(spacing_m),
      tolerance_m_(tolerance_for(spacing_m)) {
    for (const Grove& grove : std::span(scene.groves).first(with_trees ? scene.groves.size() : 0)) {
        for (const PlantedTree& planted : grove.trees) {
            crowns_.push_back(
                {planted.crown_centre(), planted.crown_radii(), planted.tree.kind == TreeKind::broadleaf});
        }
    }
    crown_bvh_ = Bvh(device_, crowns_.size(), [&](std::size_t i) {
        return Box3{crowns_[i].centre - crowns_[i].radii, crowns_[i].centre + crowns_[i].radii};
    });
}

std::optional<TriangleHit> TraceScene::hit(Scenario scenario, glm::vec3 from, glm::vec3 direction,
                                           float reach_m) const {
    std::optional<TriangleHit> nearest;
    if (!scene_.land.terrain.has_relief && direction.z < 0 && from.z / -direction.z < reach_m) {
        reach_m = std::max(from.z / -direction.z, 0.F);
        nearest = {reach_m};
    }
    for (const TriangleSet* triangles : {&lasting_, &only_in(scenario)}) {
        if (const std::optional<TriangleHit> found = triangles->hit(from, direction, reach_m)) {
            reach_m = found->range_m;
            nearest = found;
        }
    }
    return nearest;
}

bool TraceScene::blocks(Scenario scenario, glm::vec3 from, glm::vec3 direction) const {
    return lasting_.blocks(from, direction) || only_in(scenario).blocks(from, direction);
}

std::optional<std::uint32_t> TraceScene::holder_of(Scenario scenario, glm::vec3 point) const {
    const std::optional<std::uint32_t> holder = lasting_.holder_of(point);
    return holder ? holder : only_in(scenario).holder_of(point);
}

bool TraceScene::is_in_room(Scenario scenario, glm::vec3 point) const {
    constexpr int directions = 24;
    const std::optional<TriangleHit> ceiling = hit(scenario, point, {0, 0, 1});
    for (int i = 0; ceiling && i < directions; ++i) {
        const std::optional<TriangleHit> wall = hit(scenario, point, direction_at(137.5 * i, 2 + 3 * i));
        if (!wall || wall->building != ceiling->building) {
            return false;
        }
    }
    return ceiling && ceiling->building != no_building;
}

double TraceScene::ground_z(glm::dvec2 place) const {
    const double z = scene_.land.terrain.z(place);
    const auto margin_m = static_cast<float>(4 * tolerance_m_ + 0.2);
    const std::optional<TriangleHit> found = lasting_.hit({place, z + margin_m}, {0, 0, -1}, 2 * margin_m);
    return found && found->building == no_building ? z + margin_m - found->range_m : z;
}

}  // namespace sunfield
