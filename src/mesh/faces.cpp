#include "mesh/faces.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "mesh/triangulate.h"

namespace sunfield {
namespace {

using Surface = Shell::Surface;

Face face_of(const Shell& shell, const Shell::Face& indexed) {
    Face face;
    for (const std::vector<std::uint32_t>& ring : indexed.rings) {
        face.emplace_back();
        for (const std::uint32_t point : ring) {
            face.back().push_back(shell.points[point]);
        }
    }
    return face;
}

/// The faces of a shell that lie in one upright plane.
struct Wall {
    glm::dvec2 along{0};
    std::vector<glm::dvec2> points;  ///< The vertices, in metres along the wall and up it.
    Box2 extent;  ///< The box around the part that can have windows, which is below the eaves.

    [[nodiscard]] glm::dvec2 place(glm::dvec3 point) const {
        return {glm::dot(glm::dvec2(point), along), point.z};
    }

    void measure() {
        for (const glm::dvec2 point : points) {
            extent.add(point);
        }
        glm::dvec2 eaves(extent.min.y);
        for (const glm::dvec2 point : points) {
            eaves.x = point.x < extent.min.x + 0.3 ? std::max(eaves.x, point.y) : eaves.x;
            eaves.y = point.x > extent.max.x - 0.3 ? std::max(eaves.y, point.y) : eaves.y;
        }
        extent.max.y = std::min(eaves.x, eaves.y);
    }
};

/// Gives the vertices that were just added for a face their paint, if any vertex of the tile has one.
void add_paints(const Shell& shell, const Shell::Face& face, std::size_t first_vertex, Tile& tile) {
    if (first_vertex == tile.vertices.size() ||
        (tile.paints.empty() && face.texture == 0 && face.opacity == 1)) {
        return;
    }
    const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
    tile.paints.resize(first_vertex);
    for (const std::vector<std::uint32_t>& ring : face.rings) {
        for (const std::uint32_t point : ring) {
            tile.paints.push_back({face.texture == 0 ? glm::vec2(0) : shell.uvs[point], face.texture,
                                   byte(face.opacity), byte(face.transmittance)});
        }
    }
}

}  // namespace

glm::dvec3 area_vector(const Face& face) {
    const std::vector<glm::dvec3>& ring = face.front();
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < ring.size(); ++i) {
        sum += glm::cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return sum;
}

void add_face(const Prism& prism, const Face& face, const std::function<FaceCode(glm::dvec3)>& code,
              Tile& tile, std::vector<std::uint32_t>& indices) {
    if (glm::length(area_vector(face)) < 1e-10) {
        return;
    }
    const glm::dvec3 normal = glm::normalize(area_vector(face));
    const glm::dvec3 right = glm::normalize(
        glm::cross(std::abs(normal.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0), normal));
    const glm::dvec3 up = glm::cross(normal, right);
    const auto first = static_cast<std::uint32_t>(tile.vertices.size());
    Polygon flat;
    for (const std::vector<glm::dvec3>& ring : face) {
        flat.emplace_back();
        for (const glm::dvec3 point : ring) {
            flat.back().emplace_back(glm::dot(point - face[0][0], right), glm::dot(point - face[0][0], up));
            const glm::dvec3 position = point + glm::dvec3(0, 0, prism.foot_z);
            tile.bounds.add(position);
            tile.vertices.push_back({position - tile.origin,
                                     pack_normal_rise(normal, point.z / prism.whole_top_m), prism.index_tint,
                                     code ? code(point) : FaceCode(0)});
        }
    }
    for (const std::uint32_t point : triangulate(flat)) {
        indices.push_back(first + point);
    }
}

namespace {

/// Notes what the triangles of a shell, from index `first` on, leave open below and hide from above.
void measure_shell(const Prism& prism, std::size_t first, Tile& tile) {
    const Shell& shell = *prism.building->shell;
    double upward_m2 = 0;
    for (std::size_t i = first; i < tile.indices.size(); i += 3) {
        const double plan_m2 = cross(glm::dvec2(tile.position(i + 1) - tile.position(i)),
                                     glm::dvec2(tile.position(i + 2) - tile.position(i))) /
                               2;
        tile.open_volume_m3 += prism.foot_z * plan_m2;
        upward_m2 += std::max(plan_m2, 0.0);
    }
    // The covered area is counted in cells, so the sum of the faces is the better figure where the two agree.
    if (shell.covered_m2 > 0 && std::abs(upward_m2 - shell.covered_m2) > 0.01 * shell.covered_m2) {
        tile.hidden_area_m2 += upward_m2 - shell.covered_m2;
    }
}

}  // namespace

void add_shell(const Prism& prism, Tile& tile) {
    const Shell& shell = *prism.building->shell;
    std::map<std::array<std::int64_t, 2>, Wall> walls;
    const auto wall_of = [&](const Shell::Face& indexed, const Face& face) -> Wall* {
        const glm::dvec3 facing = area_vector(face);
        const bool is_upright = std::abs(facing.z) < 0.2 * glm::length(facing);
        if (!is_upright || (indexed.surface != Surface::wall && indexed.surface != Surface::unknown)) {
            return nullptr;
        }
        const glm::dvec2 out = glm::normalize(glm::dvec2(facing));
        Wall& wall = walls[{std::llround(20 * std::atan2(out.x, out.y)),
                            std::llround(2 * glm::dot(out, glm::dvec2(face[0][0] - shell.points[0])))}];
        wall.along = wall.points.empty() ? glm::dvec2(-out.y, out.x) : wall.along;
        return &wall;
    };
    for (const Shell::Face& indexed : shell.faces) {
        const Face face = face_of(shell, indexed);
        if (Wall* wall = wall_of(indexed, face)) {
            for (const glm::dvec3 point : face.front()) {
                wall->points.push_back(wall->place(point));
            }
        }
    }
    for (auto& [plane, wall] : walls) {
        wall.measure();
    }

    const std::size_t first = tile.indices.size();
    for (const Shell::Face& indexed : shell.faces) {
        const Face face = face_of(shell, indexed);
        const Wall* wall = wall_of(indexed, face);
        const auto code = [&](glm::dvec3 point) {
            if (wall != nullptr) {
                return wall_code(wall->extent.size(), wall->place(point) - wall->extent.min);
            }
            if (indexed.surface == Surface::painted) {
                return paint_code(indexed.color, indexed.roughness);
            }
            return indexed.surface == Surface::wall ? wall_code({}, {}) : FaceCode(0);
        };
        const std::size_t first_vertex = tile.vertices.size();
        add_face(prism, face, code, tile, tile.indices);
        add_paints(shell, indexed, first_vertex, tile);
    }
    measure_shell(prism, first, tile);
}

}  // namespace sunfield
