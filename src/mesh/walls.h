#pragma once

#include "core/geometry.h"

namespace sunfield {

/// An edge's place in its wall: a run of edges that turn too little to make a corner.
struct WallPlace {
    double length_m = 0;  ///< Of the whole wall.
    double start_m = 0;
};

/// For the edge that starts at each point of the ring.
void find_walls(const Ring& ring, std::vector<WallPlace>& places);

}  // namespace sunfield
