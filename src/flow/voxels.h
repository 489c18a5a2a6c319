#pragma once

#include <cstdint>

#include "flow/flow_domain.h"

namespace sunfield {

/// Each cell is divided into 4 by 4 by 4 voxels. Bit x + 4y + 16z is set where that voxel is solid.
using Voxels = std::uint64_t;
inline constexpr int voxels_a_side = 4;

/// Returns the solid voxels of each cell: buildings, and ground that rises above the domain's floor in cells
/// up to `resolved_m` wide. Only the grid and the floor of `domain` are read.
[[nodiscard]] std::vector<Voxels> voxelise(const FlowDomain& domain, const Obstacles& obstacles,
                                           double resolved_m);

/// Returns the number of voxels, of 16, through which air can pass from one cell to the next along an axis.
[[nodiscard]] int open_between(Voxels lower, Voxels upper, int axis);

/// Returns the tiles of buildings that stand in that state of the site.
[[nodiscard]] std::vector<const Tile*> standing_tiles(const Scene& scene, bool is_before);

}  // namespace sunfield
