#pragma once

#include "import/roles.h"
#include "import/scans/point_clouds.h"
#include "import/scans/scan.h"
#include "site/site.h"

namespace sunfield {

/// Reads what the LiDAR shows of a site, or what a surface model does if `needs_buildings`. The scan has no
/// files if there is neither, or if the surface is too coarse or too bare to show a building. `clouds` may be
/// null.
[[nodiscard]] Scan read_scan(const SortedInputs& inputs, const PointClouds* clouds, bool needs_buildings,
                             const Settings& settings, LatLon origin);

}  // namespace sunfield
