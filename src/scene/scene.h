#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "scene/grid.h"

namespace sunfield {

/// Faces share vertices. A triangle takes its normal from its last vertex, as OpenGL's flat shading does, so
/// a corner of a footprint needs only two: the lower carries its wall's normal, and the upper the roof's.
struct BuildingVertex {
    glm::vec3 position;  ///< From the tile's origin.
    std::uint32_t
        normal_rise;           ///< Octahedral normal in 2 x 12 bits, then the share of the whole height in 8.
    std::uint32_t index_tint;  ///< The building's index in 24 bits, then 8 that its parts have in common.
};

/// `rise` is 0 at the whole building's foot and 1 at its top.
[[nodiscard]] std::uint32_t pack_normal_rise(glm::dvec3 normal, double rise);

/// Neighbouring buildings, drawn in one call or not at all.
struct Tile {
    glm::dvec3 origin{0};
    Box3 bounds;
    std::vector<BuildingVertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Closed solids, anticlockwise from outside.
    std::size_t exposed_indices = 0;     ///< The rest are floors, which lie on the ground and are never seen.

    [[nodiscard]] glm::dvec3 position(std::size_t index) const {
        return origin + glm::dvec3(vertices[indices[index]].position);
    }
};

/// What gets drawn or traced, as plain data. The ground is the plane z = 0.
struct Scene {
    LatLon origin;
    Box3 bounds;  ///< From the ground up.
    std::vector<Tile> tiles;
    Grid<std::uint8_t> streets;  ///< 0 is open land, and 255 street.
};

struct Measures {
    double roof_area_m2 = 0;
    double volume_m3 = 0;
};

/// Sums over the triangles themselves, so that a fault in them shows.
[[nodiscard]] Measures measure(const Scene& scene);

/// The highest roof over the centre of each cell, or with a corner in it; 0 where there is none.
[[nodiscard]] Grid<float> roof_heights(const Scene& scene, const Box2& box, double cell_m);

}  // namespace sunfield
