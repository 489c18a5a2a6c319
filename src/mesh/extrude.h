#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.h"
#include "site/site.h"

namespace sunfield {

struct Prism {
    const Polygon* plan = nullptr;
    double base_m = 0;
    double top_m = 0;
    double whole_top_m = 0;  ///< Of the building that this is a part of.
    std::uint32_t index_tint = 0;
    double foot_z = 0;  ///< What the three heights count from.
    const Building* building = nullptr;
};

/// Appends a closed solid to `tile`, but for its floor if it stands on the ground: that goes to `floors`.
void extrude(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors);

}  // namespace sunfield
