#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/raster/mosaic.h"

namespace sunfield {

/// What the pixels of one mosaic held.
struct ElevationFacts {
    double min_m = std::numeric_limits<double>::infinity();
    double max_m = -std::numeric_limits<double>::infinity();
    std::size_t voids = 0;
    std::optional<float> filler{};  ///< As in `RasterPatch`.
};

/// Resamples the mosaics, coarsest first, into `ground` as elevations above the sea. Voids are filled,
/// coarser data gives way to finer without a step, and cells beyond them all stay gaps. Returns facts for
/// each.
std::vector<ElevationFacts> read_elevations(RasterAccess& access, std::span<const Mosaic> mosaics,
                                            double sea_level_m, Grid<float>& ground);

}  // namespace sunfield
