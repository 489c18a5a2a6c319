#pragma once

#include "core/geometry.h"

namespace sunfield {

/// The position of an edge within its wall. A wall is a run of edges that turn too little to make a corner.
struct WallPlace {
    double length_m = 0;  ///< The length of the whole wall.
    double start_m = 0;
};

/// Groups the edges of a ring into walls. Fills `places` with an entry for the edge that starts at each
/// point.
void find_walls(const Ring& ring, std::vector<WallPlace>& places);

}  // namespace sunfield
