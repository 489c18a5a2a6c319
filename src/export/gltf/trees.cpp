#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/random.h"
#include "export/gltf/parts.h"

// The tree models have a height and a crown width of 1, and a few hundred triangles each. The shade within a
// crown is baked into its vertex colours.

namespace sunfield::gltf {
namespace {

using glm::dvec3;

constexpr int variants = 4;

struct Point {
    dvec3 position;
    dvec3 normal;
    double light;
};

/// Adds a surface that joins rings of `sides` points, from the lowest up. Each ring runs anticlockwise from
/// above.
void add_rings(Mesh& mesh, int material, glm::vec3 tint, int rings, int sides, auto point_at) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            const Point point = point_at(ring, side, direction_at(-360.0 * (side + 0.5 * ring) / sides, 0));
            mesh.positions.emplace_back(point.position);
            mesh.normals.emplace_back(glm::normalize(point.normal));
            mesh.colors.push_back(tint * static_cast<float>(point.light));
        }
    }
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const std::vector<glm::vec3>& at = mesh.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) {
            mesh.triangles[material].insert(mesh.triangles[material].end(), {a, b, c});
        }
    };
    for (int ring = 0; ring + 1 < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            const std::uint32_t here = first + ring * sides + side;
            const std::uint32_t next = first + ring * sides + (side + 1) % sides;
            add(here, next, here + sides);
            add(next, next + sides, here + sides);
        }
    }
}

/// Adds a trunk, which starts below the ground so that it meets a slope.
void add_trunk(Mesh& mesh, int bark, glm::vec3 color, double top) {
    add_rings(mesh, bark, color, 2, 5, [&](int ring, int, dvec3 out) {
        return ring == 0 ? Point{out * 0.042 - dvec3(0, 0, 0.05), out, 1}
                         : Point{out * 0.022 + dvec3(0, 0, top), out, 0.6};
    });
}

/// Adds a broadleaf crown: a ball of leaves, with clumps spread evenly over all but its underside.
void add_broadleaf(Mesh& mesh, int leaves, glm::vec3 color, Random& random) {
    constexpr int clumps = 26;
    const dvec3 heart(0, 0, 0.6);
    const dvec3 radii(0.5, 0.5, 0.4);
    const auto add_clump = [&](dvec3 middle, double size) {
        const double own = random.between(0.85, 1.15);
        add_rings(mesh, leaves, color, 4, 5, [&](int ring, int, dvec3 out) {
            const bool is_pole = ring == 0 || ring == 3;
            const dvec3 direction =
                is_pole ? dvec3(0, 0, ring == 0 ? -0.8 : 0.9) : 0.9 * out + dvec3(0, 0, 0.9 * ring - 1.35);
            const dvec3 place = middle + direction * (size * (is_pole ? 1 : random.between(0.8, 1.15)));
            const double light = 0.45 + 0.6 * glm::smoothstep(0.5, 1.0, glm::length(place)) + 0.2 * place.z;
            return Point{heart + place * radii, place + 0.6 * direction + dvec3(0, 0, 0.2), own * light};
        });
    };
    add_clump(dvec3(0), 0.72);
    for (int i = 0; i < clumps; ++i) {
        const double up = 1 - 1.7 * (i + 0.3) / clumps;
        const dvec3 direction =
            direction_at(137.5 * i + random.between(-15, 15), glm::degrees(std::asin(up)));
        const double reach = random.between(0.58, 0.74);
        add_clump(direction * reach, random.between(0.26, 0.36));
    }
}

/// Adds a conifer's crown: a stack of cones with ragged lower edges.
void add_conifer(Mesh& mesh, int leaves, glm::vec3 color, Random& random) {
    constexpr int skirts = 7;
    for (int skirt = 0; skirt < skirts; ++skirt) {
        const double share = static_cast<double>(skirt) / skirts;
        const double hem = 0.14 + 0.8 * share;
        const double top = std::min(hem + 0.3, skirt + 1 == skirts ? 1 : 0.95);
        add_rings(mesh, leaves, color, 3, 12, [&](int ring, int side, dvec3 out) {
            if (ring != 1) {
                return ring == 0 ? Point{{0, 0, hem + 0.05}, out, 0.3}
                                 : Point{{0, 0, top}, out + dvec3(0, 0, 1), 0.6 + 0.3 * share};
            }
            const bool is_tip = (side + skirt) % 2 == 0;
            const double reach = 0.5 * (1 - 0.93 * share) * (is_tip ? 1 : 0.68) * random.between(0.85, 1.08);
            return Point{out * reach + dvec3(0, 0, hem + (is_tip ? -0.02 : 0.02)), out + dvec3(0, 0, 0.7),
                         is_tip ? 1.15 : 0.7};
        });
    }
}

Mesh tree_mesh(TreeKind kind, int variant, const TreeSettings& settings, int leaves, int bark) {
    const std::array<glm::vec3, variants> casts{
        {{0, 0, 0}, {0.3, 0.16, 0}, {-0.3, -0.18, -0.05}, {0.05, 0.15, 0.1}}};
    const glm::vec3 tint = 1.F + static_cast<float>(settings.variation) * casts.at(variant);
    Random random(variant + 1);
    Mesh mesh;
    if (kind == TreeKind::conifer) {
        add_conifer(mesh, leaves, settings.conifer_color.linear() * tint, random);
    } else {
        add_broadleaf(mesh, leaves, settings.broadleaf_color.linear() * tint, random);
    }
    add_trunk(mesh, bark, settings.bark_color.linear(), kind == TreeKind::conifer ? 0.3 : 0.5);
    return mesh;
}

}  // namespace

std::optional<int> add_trees(Document& document, const GltfSource& source) {
    if (source.scene.groves.empty()) {
        return std::nullopt;
    }
    const int leaves = document.add_material({.name = "Leaves"});
    const int bark = document.add_material({.name = "Bark"});
    std::map<std::pair<TreeKind, int>, int> meshes;
    Random random(source.settings.render.seed);
    Node group{.name = "Trees"};
    for (const Grove& grove : source.scene.groves) {
        for (const PlantedTree& planted : grove.trees) {
            const Tree& tree = planted.tree;
            const char* kind = tree.kind == TreeKind::conifer ? "Conifer" : "Broadleaf";
            const int variant = random.whole(0, variants - 1);
            const auto [mesh, is_new] = meshes.try_emplace({tree.kind, variant});
            if (is_new) {
                mesh->second =
                    document.add_mesh(fmt::format("{} {:c}", kind, 'A' + variant),
                                      tree_mesh(tree.kind, variant, source.settings.trees, leaves, bark));
            }
            const auto rounded = [](dvec3 metres) { return glm::round(metres * 1000.0) / 1000.0; };
            group.children.push_back(
                document.add_node({.name = fmt::format("{} {}", kind, group.children.size()),
                                   .mesh = mesh->second,
                                   .position = rounded(planted.foot()),
                                   .turn_deg = random.between(0, 360),
                                   .scale = rounded({tree.crown_m, tree.crown_m, tree.height_m})}));
        }
    }
    return document.add_node(group);
}

}  // namespace sunfield::gltf
