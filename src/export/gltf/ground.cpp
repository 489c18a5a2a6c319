#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "export/gltf/bake.h"
#include "export/gltf/cut.h"
#include "export/gltf/parts.h"
#include "export/gltf/surface.h"

namespace sunfield::gltf {
namespace {

using Corners = std::array<std::uint32_t, 3>;

/// The mesh of the land or of the water, with a material for each zone that it reaches.
class Sheet {
public:
    Sheet(Material material, const Terrain& terrain, bool is_level)
        : material_(std::move(material)), terrain_(&terrain), is_level_(is_level) {}

    void add(const Corners& corners, std::size_t zone, const Surface& surface, const Box2& map) {
        for (const std::uint32_t corner : corners) {
            const auto [entry, is_new] = vertices_.try_emplace(zone << 32U | corner, mesh_.positions.size());
            if (is_new) {
                const Surface::Point& point = surface.points[corner];
                const glm::dvec2 share = (point.place - map.min) / map.size();
                mesh_.positions.emplace_back(point.place, terrain_->z(point.place));
                mesh_.normals.emplace_back(normal_at(point));
                mesh_.uvs.emplace_back(share.x, 1 - share.y);
            }
            by_zone_[zone].push_back(entry->second);
        }
    }

    /// Adds the mesh to the document and its node to `nodes`, unless it is empty.
    void finish(Document& document, const std::vector<int>& textures, std::vector<int>& nodes) {
        for (auto& [zone, indices] : by_zone_) {
            Material material = material_;
            material.name += zone == 0 ? "" : fmt::format(", ring {}", zone);
            material.color_texture = textures[zone];
            mesh_.triangles[document.add_material(material)] = std::move(indices);
        }
        if (!mesh_.triangles.empty()) {
            nodes.push_back(document.add_node(
                {.name = material_.name, .mesh = document.add_mesh(material_.name, mesh_)}));
        }
    }

private:
    [[nodiscard]] glm::dvec3 normal_at(const Surface::Point& point) const {
        if (is_level_) {
            return {0, 0, 1};
        }
        const double step = std::max(point.spacing_m / 2, terrain_->level_at(point.place).elevation.cell_m);
        const auto fall = [&](glm::dvec2 direction) {
            return terrain_->z(point.place - direction) - terrain_->z(point.place + direction);
        };
        return glm::normalize(glm::dvec3(fall({step, 0}), fall({0, step}), 2 * step));
    }

    Material material_;
    const Terrain* terrain_;
    bool is_level_;
    Mesh mesh_;
    std::unordered_map<std::uint64_t, std::uint32_t> vertices_;
    std::map<std::size_t, std::vector<std::uint32_t>> by_zone_;
};

/// Adds the point where the shore crosses an edge, found by bisection, and returns its index.
std::uint32_t add_shore(Surface& surface, const Wetness& wetness, std::uint32_t wet, std::uint32_t dry) {
    Surface::Point in = surface.points[wet];
    glm::dvec2 out = surface.points[dry].place;
    for (int halving = 0; halving < 6; ++halving) {
        const glm::dvec2 middle = (in.place + out) / 2.0;
        (wetness.at(middle) ? in.place : out) = middle;
    }
    surface.points.push_back({(in.place + out) / 2.0, in.spacing_m});
    return static_cast<std::uint32_t>(surface.points.size() - 1);
}

}  // namespace

std::vector<int> add_ground(Document& document, const GltfSource& source, Observer& observer) {
    const Terrain& terrain = source.scene.land.terrain;
    const Wetness wetness(source.scene.land);
    Surface surface = triangulate_ground(source.scene, wetness);
    const std::vector<GroundMap> maps =
        bake_ground(source.scene, source.settings, surface.zones,
                    [&](double done) { observer.progress("Baking the ground", done); });
    std::vector<int> textures;
    textures.reserve(maps.size());
    for (const GroundMap& map : maps) {
        const std::string name =
            textures.empty() ? "Ground" : fmt::format("Ground, ring {}", textures.size());
        textures.push_back(document.add_texture(name, map.image, TextureUse::map));
    }

    Sheet land({.name = terrain.has_relief ? "Terrain" : "Ground"}, terrain, !terrain.has_relief);
    Sheet water({.name = "Water", .roughness = 0.06 + 0.1 * std::min(source.settings.water.waves, 1.5)},
                terrain, true);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> shores;
    const auto shore_between = [&](std::uint32_t wet, std::uint32_t dry) {
        const auto [entry, is_new] = shores.try_emplace({wet, dry});
        return entry->second = is_new ? add_shore(surface, wetness, wet, dry) : entry->second;
    };
    for (const Surface::Triangle& triangle : surface.triangles) {
        cut_triangle(
            triangle.corners, [&](std::uint32_t corner) { return wetness.at(surface.points[corner].place); },
            shore_between,
            [&](const Corners& piece, bool is_wet) {
                (is_wet ? water : land).add(piece, triangle.zone, surface, maps[triangle.zone].box);
            });
    }
    std::vector<int> nodes;
    land.finish(document, textures, nodes);
    water.finish(document, textures, nodes);
    return nodes;
}

}  // namespace sunfield::gltf
