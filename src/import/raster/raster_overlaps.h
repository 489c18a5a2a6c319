#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/raster/mosaic.h"

namespace sunfield {

/// Compares the terrain rasters that cover the same ground, near the point `site`. It refuses one that is
/// evidently a surface model or holds heights above the ground, unless it is finer and was named as terrain.
/// Returns a warning for each other pair that clearly disagrees.
[[nodiscard]] std::vector<std::string> check_overlaps(RasterAccess& access, std::span<const Mosaic> mosaics,
                                                      glm::dvec2 site);

}  // namespace sunfield
