#pragma once

#include "geo/box_tree.h"
#include "trace/trace_scene.h"

namespace sunfield {

/// A flat, convex piece of a roof with nothing built above it.
struct RoofPiece {
    Ring plan;
    glm::dvec3 normal{0, 0, 1};
    glm::dvec3 point{0};  ///< Any point in the piece's plane.

    [[nodiscard]] double z_at(glm::dvec2 place) const {
        return point.z - glm::dot(glm::dvec2(normal), place - glm::dvec2(point)) / normal.z;
    }
};

/// Finds exactly which parts of the drawn roofs can be seen from straight above. Where two roofs coincide,
/// one of them gets the area.
class OpenRoofs {
public:
    /// The triangles of one building that follow each other in a tile.
    struct Solid {
        const Tile* tile = nullptr;
        std::size_t first = 0;
        std::size_t end = 0;
        std::uint32_t building = 0;
        bool is_replaced = false;
        Box2 box{};
        double top_z = -1e9;
    };

    /// The scene must outlive this object.
    OpenRoofs(const Scene& scene, Scenario scenario);

    [[nodiscard]] const std::vector<Solid>& solids() const { return solids_; }

    /// Returns the open pieces of one solid's roof. Any thread may call it.
    [[nodiscard]] std::vector<RoofPiece> pieces_of(std::size_t solid) const;

private:
    [[nodiscard]] std::vector<RoofPiece> pieces_among(std::size_t solid,
                                                      std::span<const std::size_t> others) const;

    std::vector<Solid> solids_;
    BoxTree tree_;
};

}  // namespace sunfield
