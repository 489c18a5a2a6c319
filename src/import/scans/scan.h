#pragma once

#include <string>
#include <vector>

#include "core/cells.h"

namespace sunfield {

/// The most cells in a grid of a `Scan`. A larger site gets wider cells.
inline constexpr double most_scan_cells = 9e6;

/// Cells wider than this show no buildings.
inline constexpr double widest_scan_cell_m = 4;

/// What LiDAR or a surface model shows of a site, as elevations in grids that share one layout in the site's
/// metres. A grid is empty if it is not to be used, and has gaps where there is no such thing.
struct Scan {
    std::string files;  ///< For messages.
    Grid<float> ground{};
    Grid<float> roofs{};
    Grid<float> plants{};
    Grid<float> filled_ground{};  ///< The ground with no gaps, which is there whenever any other grid is.
    /// Whether its elevations are those of the terrain that the site gets. If not, only its heights count.
    bool fits_terrain = true;
    std::vector<std::string> warnings{};
};

/// Returns the grid for a scan of a box, with cells of at least `finest_m` that lie on multiples of their
/// width.
[[nodiscard]] Grid<float> scan_grid(const Box2& box, double finest_m);

/// Returns the heights of the scan's plants above its ground, as `read_canopy` would, or an empty grid.
[[nodiscard]] Grid<float> canopy_of(const Scan& scan);

/// Returns the ground with its gaps filled.
[[nodiscard]] Grid<float> filled(const Grid<float>& ground);

}  // namespace sunfield
