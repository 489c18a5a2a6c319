#include "export/gltf/building_mesh.h"

#include <algorithm>
#include <cmath>

#include "export/gltf/cut.h"

namespace sunfield::gltf {
namespace {

using Triangle = std::array<glm::vec3, 3>;

/// Decodes the octahedral normal that `pack_normal_rise` packed.
glm::vec3 normal_of(const BuildingVertex& vertex) {
    const glm::vec2 folded =
        (glm::vec2(vertex.normal_rise & 4095U, vertex.normal_rise >> 12U & 4095U) - 2047.F) / 2047.F;
    const float z = 1 - std::abs(folded.x) - std::abs(folded.y);
    const glm::vec2 side(std::copysign(1.F, folded.x), std::copysign(1.F, folded.y));
    return glm::normalize(glm::vec3(folded + side * std::min(z, 0.F), z));
}

class Builder {
public:
    Builder(const SceneBuilding& building, const BuildingMaterial& made_of, bool is_shell,
            BuildingMaterials& materials)
        : building_(&building), made_of_(made_of), is_shell_(is_shell), materials_(&materials) {}

    /// Adds a triangle. `last` is its provoking vertex, which describes the whole face.
    void add(const Triangle& triangle, const BuildingVertex& last, const std::array<VertexPaint, 3>& paints) {
        const glm::vec3 normal = normal_of(last);
        const FaceCode code = last.face;
        if (code.y != 0) {
            add_wall(triangle, normal, glm::vec4(code) / 32.F);
        } else if (code.x != 0 && made_of_.shows_paint) {
            const Srgb paint{static_cast<std::uint32_t>(code.z) << 16U | code.w};
            const bool is_plain = paints[2].texture == 0 && !paints[2].is_glass();
            has_texture_ = has_texture_ || paints[2].texture != 0;
            add_face(triangle, normal, paint.linear(),
                     is_plain ? materials_->get(Finish::paint, is_shell_, code.x - 1)
                              : materials_->get(paints[2], code.x - 1),
                     {paints[0].uv, paints[1].uv, paints[2].uv});
        } else {
            add_roof(triangle, normal);
        }
    }

    /// Adds a triangle of a roof or of an underside.
    void add_roof(const Triangle& triangle, glm::vec3 normal) {
        add_face(triangle, normal, made_of_.roof_albedo(normal.z),
                 materials_->get(Finish::roof, is_shell_, 0));
    }

    Mesh finish() {
        if (made_of_.window_style == WindowStyle::none && !has_texture_) {
            mesh_.uvs.clear();
        }
        return std::move(mesh_);
    }

private:
    /// Adds a triangle of a wall. `wall` is the wall's FaceCode, converted to metres.
    void add_wall(const Triangle& triangle, glm::vec3 normal, glm::vec4 wall) {
        const int material = materials_->get(wall_finish(made_of_.window_style), is_shell_, 0);
        const glm::vec2 size_m(wall);
        const glm::vec2 count = windows_in_wall(size_m, made_of_, *building_);
        // A curtain wall's texture is grey, and takes the colour of its glass from the vertices.
        const glm::vec3 color =
            made_of_.window_style == WindowStyle::curtain_wall ? made_of_.glass_color : made_of_.wall_albedo;
        if (count.x * count.y == 0) {
            add_face(triangle, normal, color, material);
            return;
        }
        const glm::vec2 along = glm::normalize(glm::vec2(-normal.y, normal.x));
        const auto uv_of = [&](glm::vec3 point) {
            const glm::vec3 offset = point - triangle[2];
            const glm::vec2 place(wall.z + glm::dot(along, glm::vec2(offset)), wall.w + offset.z);
            return glm::vec2(place.x, size_m.y - place.y) * count / size_m;
        };
        // The window texture would repeat up a gable, so the gable is cut off at the eaves and left bare.
        constexpr float rounding_m = 0.1F;
        const float eaves_z = triangle[2].z - wall.w + size_m.y;
        const bool rises =
            std::ranges::any_of(triangle, [&](glm::vec3 point) { return point.z > eaves_z + rounding_m; });
        cut_triangle(
            triangle, [&](glm::vec3 point) { return rises && point.z > eaves_z - rounding_m; },
            [&](glm::vec3 high, glm::vec3 low) {
                return high.z < eaves_z + rounding_m
                           ? high
                           : glm::mix(low, high, (eaves_z - low.z) / (high.z - low.z));
            },
            [&](const Triangle& piece, bool is_gable) {
                add_face(piece, normal, color, material,
                         is_gable ? Uvs{} : Uvs{uv_of(piece[0]), uv_of(piece[1]), uv_of(piece[2])});
            });
    }

    using Uvs = std::array<glm::vec2, 3>;

    void add_face(const Triangle& triangle, glm::vec3 normal, glm::vec3 color, int material,
                  const Uvs& uvs = {}) {
        if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0]) {
            return;
        }
        std::vector<std::uint32_t>& indices = mesh_.triangles[material];
        for (std::size_t i = 0; i < triangle.size(); ++i) {
            const glm::vec3 point = triangle.at(i);
            const glm::vec2 uv = uvs.at(i);
            const auto [entry, is_new] = known_.try_emplace({point.x, point.y, point.z, normal.x, normal.y,
                                                             normal.z, color.r, color.g, color.b, uv.x, uv.y},
                                                            mesh_.positions.size());
            if (is_new) {
                mesh_.positions.push_back(point);
                mesh_.normals.push_back(normal);
                mesh_.colors.push_back(color);
                mesh_.uvs.push_back(uv);
            }
            indices.push_back(entry->second);
        }
    }

    const SceneBuilding* building_;
    BuildingMaterial made_of_;
    bool is_shell_;
    bool has_texture_ = false;
    BuildingMaterials* materials_;
    Mesh mesh_;
    std::map<std::array<float, 11>, std::uint32_t> known_;
};

}  // namespace

std::vector<std::vector<Run>> runs_by_building(const Scene& scene) {
    std::vector<std::vector<Run>> all(scene.buildings.size());
    for (const Tile& tile : scene.tiles) {
        for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
            std::vector<Run>& runs = all[tile.vertices[tile.indices[i]].index_tint & 0xFFFFFFU];
            if (runs.empty() || runs.back().tile != &tile || runs.back().end != i) {
                runs.push_back({&tile, i, i});
            }
            runs.back().end += 3;
        }
    }
    return all;
}

Mesh building_mesh(std::span<const Run> runs, const SceneBuilding& building, const BuildingMaterial& material,
                   glm::dvec3 origin, BuildingMaterials& materials) {
    Builder builder(building, material, runs.front().tile->is_shells, materials);
    for (const Run& run : runs) {
        const Tile& tile = *run.tile;
        for (std::size_t i = run.first; i < run.end; i += 3) {
            const Triangle triangle{tile.position(i) - origin, tile.position(i + 1) - origin,
                                    tile.position(i + 2) - origin};
            if (i < tile.exposed_indices) {
                builder.add(triangle, tile.vertices[tile.indices[i + 2]],
                            {tile.paint(i), tile.paint(i + 1), tile.paint(i + 2)});
            } else {
                builder.add_roof(triangle, {0, 0, -1});  // Floors borrow the walls' vertices.
            }
        }
    }
    return builder.finish();
}

}  // namespace sunfield::gltf
