#pragma once

#include <span>

#include "core/grid.h"
#include "settings/settings.h"
#include "sunfield/input.h"

// Rasters of heights in any format, CRS and unit, for those that need no more than their values.

namespace sunfield {

struct RasterExtent {
    Box2 box;
    double cell_m = 0;  ///< Of the finest.
    std::vector<std::string> warnings;
};

/// The middle of the rasters, for a site that has nothing else to be centred on.
[[nodiscard]] LatLon raster_centre(std::span<const Input> inputs, const ImportSettings& settings);

/// What they cover of `wanted`, in the site's metres. Refuses them if that is nothing.
[[nodiscard]] RasterExtent raster_extent(std::span<const Input> inputs, const ImportSettings& settings,
                                         LatLon origin, const Box2& wanted);

/// Gives each cell the value there in metres: bilinear, or the mean of finer pixels. The finest raster wins,
/// and cells at voids and beyond the rasters keep what they hold. It reads only what lies under the grid.
void read_onto(std::span<const Input> inputs, const ImportSettings& settings, LatLon origin,
               Grid<float>& grid);

}  // namespace sunfield
