#pragma once

#include <span>

#include "settings/settings.h"
#include "site/growth_inputs.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Reads rasters of land use that share one grid and have their years in their names, or one raster whose
/// values are the years in which its cells were first built. Throws InputError for any other.
[[nodiscard]] LandUseRecord read_land_use(std::span<const Input> inputs, const Settings& settings,
                                          LatLon origin, Observer& observer);

}  // namespace sunfield
