#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/grid.h"
#include "core/random.h"
#include "scene/landscape.h"
#include "scene/scenery.h"
#include "site/appearance.h"

namespace sunfield {

/// Describes the face that a vertex belongs to. All four values are zero for a roof or an underside. For a
/// wall they are, in 1/32 m, its length, its height, and the vertex's distance along it and above its base.
/// For a painted face they are 1 plus its 8-bit roughness, then 0, then its colour in the last two. In a
/// decorated scene, the top two bits of a wall's last value are its `WallRole`.
using FaceCode = glm::u16vec4;

[[nodiscard]] FaceCode wall_code(glm::dvec2 size_m, glm::dvec2 from_corner_m,
                                 WallRole role = WallRole::plain);
[[nodiscard]] FaceCode paint_code(Srgb color, double roughness);

/// Faces share vertices. A triangle takes its normal from its last vertex, as OpenGL's flat shading does, so
/// a corner of a footprint needs only two: the lower carries its wall's normal, and the upper the roof's.
struct BuildingVertex {
    glm::vec3 position;  ///< The position relative to the tile's origin.
    /// The octahedral normal in 2 x 12 bits, then the vertex's fraction of the whole building's height in 8.
    std::uint32_t normal_rise;
    /// The building's index in 24 bits, then an 8-bit tint that all its parts share.
    std::uint32_t index_tint;
    FaceCode face{0};
};

/// Packs `BuildingVertex::normal_rise`. `rise` is 0 at the whole building's foot and 1 at its top.
[[nodiscard]] std::uint32_t pack_normal_rise(glm::dvec3 normal, double rise);

/// What a vertex of a model with textures or glass has besides its `BuildingVertex`.
struct VertexPaint {
    glm::vec2 uv{0};
    std::uint16_t texture = 0;  ///< See `Shell::Face::texture`.
    std::uint8_t opacity = 255;
    std::uint8_t transmittance = 0;

    [[nodiscard]] bool is_glass() const { return opacity < 255; }
};

/// A mesh of neighbouring buildings, which is culled as a whole and drawn in one call.
struct Tile {
    glm::dvec3 origin{0};
    Box3 bounds;
    std::vector<BuildingVertex> vertices;
    std::vector<std::uint32_t> indices;  ///< The triangles of closed solids, anticlockwise from outside.
    /// The number of indices before the floors, which lie on the ground and are never seen.
    std::size_t exposed_indices = 0;
    /// True if the meshes may be open or wound either way, so that both sides of a face must be drawn.
    bool is_shells = false;
    bool is_proposed = false;
    /// The volume that open shells seem to enclose between their feet and z = 0. `measure` subtracts it.
    double open_volume_m3 = 0;
    /// The area of the models' upward faces that lie under others, such as floors. `measure` subtracts it.
    double hidden_area_m2 = 0;
    std::vector<VertexPaint> paints{};  ///< One for each vertex, or none if there is no texture and no glass.

    /// Returns the paint at a place in `indices`.
    [[nodiscard]] VertexPaint paint(std::size_t index) const {
        return paints.empty() ? VertexPaint() : paints[indices[index]];
    }

    [[nodiscard]] bool has_glass() const { return std::ranges::any_of(paints, &VertexPaint::is_glass); }

    [[nodiscard]] glm::dvec3 position(std::size_t index) const {
        return origin + glm::dvec3(vertices[indices[index]].position);
    }
};

struct SceneBuilding {
    Appearance appearance;
    float top_m = 0;
    float whole_top_m = 0;       ///< The top of the whole building that this one is a part of.
    std::uint32_t group_id = 0;  ///< An ID that all the parts of one building share.
    Years years{};
};

/// Returns the random number from which all the parts of one building take their colours and windows.
[[nodiscard]] constexpr std::uint8_t tint_of(std::size_t group_id) {
    return static_cast<std::uint8_t>(scramble(group_id));
}

/// Everything that is drawn or traced, as plain data.
struct Scene {
    LatLon origin;
    Box3 bounds;  ///< The box around the buildings, from the ground up.
    std::vector<Tile> tiles;
    /// The buildings that the proposal replaces. They are traced, but never drawn.
    std::vector<Tile> replaced_tiles;
    std::vector<SceneBuilding> buildings;  ///< The buildings, by the index that their vertices hold.
    /// The number of roofs left flat because their shape could not be built on the footprint.
    std::size_t flattened_roofs = 0;
    Grid<std::uint8_t> streets;  ///< A mask that runs from 0 for open land to 255 for street.
    Landscape land;
    std::vector<Grove> groves;
    Box3 standing;  ///< The box around the buildings, the trees and all else that stands on the ground.
    std::vector<Ribbon> ribbons{};
    /// The buildings that have been removed by now. They are never traced, and only earlier years show them.
    std::vector<Tile> former_tiles{};
    Years years{};  ///< The first and the last year in which the buildings change, if they have a history.

    // Only a decorated scene, which no study sees, has these.
    bool is_decorated = false;
    std::vector<Dress> dresses{};  ///< One for each building.
    std::vector<PropGroup> prop_groups{};
    Base base{};

    /// Returns the box around the buildings, the trees and the known terrain.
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

/// Sums the roof area and volume over the mesh's own triangles, so that a fault in the mesh shows in them.
[[nodiscard]] Measures measure(const Scene& scene);

inline constexpr float no_roof = -1e9F;

/// Returns the z of the highest roof that covers each cell's centre or has a corner in the cell, or
/// `no_roof`. A pitched face is treated as level with one of its corners.
[[nodiscard]] Grid<float> roof_heights(const Scene& scene, const Box2& box, double cell_m);

}  // namespace sunfield
