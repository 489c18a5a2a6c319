#pragma once

#include <span>

#include "core/grid.h"
#include "settings/settings.h"
#include "sunfield/input.h"

// These functions read rasters of heights in any format, CRS and unit, for callers that need only their
// values.

namespace sunfield {

/// The area that some rasters cover, in the site's metres.
struct RasterExtent {
    Box2 box;
    double cell_m = 0;  ///< The pixel size of the finest raster.
    std::vector<std::string> warnings;
};

/// Returns the centre of the rasters, for a site that has nothing else to be centred on.
[[nodiscard]] LatLon raster_centre(std::span<const Input> inputs, const ImportSettings& settings);

/// Returns the part of `wanted` that the rasters cover, in the site's metres. Throws InputError if they cover
/// none of it.
[[nodiscard]] RasterExtent raster_extent(std::span<const Input> inputs, const ImportSettings& settings,
                                         LatLon origin, const Box2& wanted);

/// Resamples the rasters onto a grid, in metres, bilinearly or as the mean of finer pixels. The finest raster
/// wins, and cells at voids and beyond the rasters keep what they hold. Only the pixels under the grid are
/// read. With `keeps_walls`, nothing is interpolated across a step.
void read_onto(std::span<const Input> inputs, const ImportSettings& settings, LatLon origin,
               Grid<float>& grid, bool keeps_walls = false);

}  // namespace sunfield
