#pragma once

#include <optional>
#include <string_view>

#include "geo/gdal.h"

// These functions interpret the units in which rasters and city models give their elevations.

namespace sunfield {

/// Returns the length in metres of a unit such as "m", "inches" or "US survey foot", or nothing for a name
/// that is blank or unknown.
[[nodiscard]] std::optional<double> metres_per(std::string_view unit);

struct VerticalAxis {
    double unit_m = 1;
    bool is_depth = false;  ///< Whether its values grow downward.
};

/// Returns the vertical part of a compound CRS, or nothing if `crs` is null or has none.
[[nodiscard]] std::optional<VerticalAxis> vertical_axis(CrsHandle crs);

}  // namespace sunfield
