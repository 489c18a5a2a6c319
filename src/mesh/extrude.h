#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// What decoration changes in the mesh of one building.
struct Trimming {
    /// For each polygon, the role of the wall that starts at each point, ring after ring.
    std::vector<std::vector<WallRole>> roles;
    double overhang_m = 0;  ///< How far a pitched roof reaches out over the walls.
};

/// One polygon of a building, with the heights between which it is extruded.
struct Prism {
    const Polygon* plan = nullptr;
    double base_m = 0;
    double top_m = 0;
    double whole_top_m = 0;  ///< The height of the whole building that this prism is a part of.
    std::uint32_t index_tint = 0;
    double foot_z = 0;  ///< The z that the three heights count from.
    const Building* building = nullptr;
    std::span<const WallRole> roles{};
    double overhang_m = 0;

    [[nodiscard]] WallRole role(std::size_t wall) const {
        return roles.empty() ? WallRole::plain : roles[wall];
    }
};

/// Appends the prism to `tile` as a closed solid. If it stands on the ground, the indices of its floor go to
/// `floors` instead.
void extrude(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors);

}  // namespace sunfield
