#pragma once

#include <vector>

namespace sunfield {

/// The approaching wind at one height above the ground.
struct InflowRow {
    double height_m = 0;
    double speed_m_s = 0;
    double energy_m2_s2 = 0;  ///< The turbulent kinetic energy k, or 0 if it is not known.
};

/// A measured profile of the approaching wind, from the lowest height up.
using InflowTable = std::vector<InflowRow>;

}  // namespace sunfield
