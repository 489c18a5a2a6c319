#pragma once

#include <span>

#include "import/scans/scan.h"
#include "site/site.h"

namespace sunfield {

/// Returns a building for each connected patch of the scan's roofs. Its shell has a prism under each roof
/// plane. Neither its row nor its group is set.
[[nodiscard]] std::vector<Building> buildings_of(const Scan& scan);

/// Puts the sensors that lie inside the buildings on their roofs, at their height above those. That is what a
/// height above the ground means where all that is known is a surface. Returns how many were moved.
std::size_t lift_onto_roofs(std::span<const Building> buildings, std::vector<SensorPoint>& points);

}  // namespace sunfield
