#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/raster/mosaic.h"

namespace sunfield {

/// Statistics of the pixels that were read from one mosaic.
struct ElevationFacts {
    double min_m = std::numeric_limits<double>::infinity();
    double max_m = -std::numeric_limits<double>::infinity();
    std::size_t voids = 0;
    std::optional<float> filler{};  ///< A raw value that seems to mean "no data", though no tile declares it.
};

/// Resamples the mosaics, coarsest first, into `ground` as elevations above the sea. Voids are filled,
/// coarser data blends into finer without a step, and cells beyond all the mosaics stay gaps. Returns the
/// statistics of each mosaic.
std::vector<ElevationFacts> read_elevations(RasterAccess& access, std::span<const Mosaic> mosaics,
                                            double sea_level_m, Grid<float>& ground);

}  // namespace sunfield
