#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry.h"
#include "site/attributes.h"

namespace sunfield {

/// One accepted input feature: a whole building, or a part of one.
struct Building {
    Footprint footprint;  ///< Valid and wound; empty if other features draw all of it.
    double base_m = 0;    ///< The underside, above the ground.
    double top_m = 0;
    bool height_is_guess = false;
    bool is_part = false;
    std::size_t whole = 0;  ///< Features that overlap form one building, named by the first one's index.
    std::size_t row = 0;    ///< In `Site::attributes`.
};

/// The place in metres: x east, y north, z up, true to scale and to north at `origin`.
struct Site {
    LatLon origin;
    std::vector<Building> buildings;
    AttributeTable attributes;
};

}  // namespace sunfield
