#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <cstdint>
#include <vector>

#include "core/grid.h"
#include "scene/landscape.h"
#include "scene/result_overlay.h"
#include "site/appearance.h"

namespace sunfield {

/// What kind of face a vertex belongs to; all zero for a roof or an underside. For a wall, in 1/32 m: its
/// length and its height, then how far the vertex is along it and above its base. For a painted face: 1 plus
/// its roughness in 8 bits, 0, and its colour in the two that are left.
using FaceCode = glm::u16vec4;

[[nodiscard]] FaceCode wall_code(glm::dvec2 size_m, glm::dvec2 from_corner_m);
[[nodiscard]] FaceCode paint_code(Srgb color, double roughness);

/// Faces share vertices. A triangle takes its normal from its last vertex, as OpenGL's flat shading does, so
/// a corner of a footprint needs only two: the lower carries its wall's normal, and the upper the roof's.
struct BuildingVertex {
    glm::vec3 position;  ///< From the tile's origin.
    std::uint32_t
        normal_rise;           ///< Octahedral normal in 2 x 12 bits, then the share of the whole height in 8.
    std::uint32_t index_tint;  ///< The building's index in 24 bits, then 8 that its parts have in common.
    FaceCode face{0};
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
    bool is_shells = false;  ///< They may be open or wound either way, so both sides of a face show.
    bool is_proposed = false;
    double open_volume_m3 = 0;  ///< What open shells seem to enclose between their feet and z = 0.

    [[nodiscard]] glm::dvec3 position(std::size_t index) const {
        return origin + glm::dvec3(vertices[indices[index]].position);
    }
};

struct SceneBuilding {
    Appearance appearance;
    float top_m = 0;
    float whole_top_m = 0;       ///< Of the building that it is a part of.
    std::uint32_t group_id = 0;  ///< What the parts of one building have in common.
};

/// What gets drawn or traced, as plain data.
struct Scene {
    LatLon origin;
    Box3 bounds;  ///< From the ground up.
    std::vector<Tile> tiles;
    std::vector<Tile> replaced_tiles;      ///< Never drawn.
    std::vector<SceneBuilding> buildings;  ///< By index.
    std::size_t flattened_roofs = 0;       ///< Those whose shape could not be built on their footprint.
    Grid<std::uint8_t> streets;            ///< 0 is open land, and 255 street.
    Landscape land;
    std::vector<Grove> groves;
    Box3 standing;  ///< The buildings and the trees.
    ResultOverlay overlay;

    /// With the known terrain.
    [[nodiscard]] Box3 everything() const {
        Box3 all = standing;
        all.add(land.extent);
        return all;
    }
};

struct Measures {
    double roof_area_m2 = 0;
    double volume_m3 = 0;
};

/// Sums over the triangles themselves, so that a fault in them shows.
[[nodiscard]] Measures measure(const Scene& scene);

inline constexpr float no_roof = -1e9F;

/// The z of the highest roof over the centre of each cell, or with a corner in it. A pitched face counts as
/// level with one of its corners.
[[nodiscard]] Grid<float> roof_heights(const Scene& scene, const Box2& box, double cell_m);

}  // namespace sunfield
