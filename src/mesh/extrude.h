#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

/// One polygon of a building, with the heights between which it is extruded.
struct Prism {
    const Polygon* plan = nullptr;
    double base_m = 0;
    double top_m = 0;
    double whole_top_m = 0;  ///< The height of the whole building that this prism is a part of.
    std::uint32_t index_tint = 0;
    double foot_z = 0;  ///< The z that the three heights count from.
    const Building* building = nullptr;
};

/// Appends the prism to `tile` as a closed solid. If it stands on the ground, the indices of its floor go to
/// `floors` instead.
void extrude(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors);

}  // namespace sunfield
