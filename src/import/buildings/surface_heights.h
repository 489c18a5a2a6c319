#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

/// Replaces guessed heights by those of the roofs in a digital surface model, which holds either elevations
/// (DSM) or heights above the ground (nDSM). Returns how many heights it replaced.
std::size_t take_surface_heights(std::span<const Input> rasters, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings);

}  // namespace sunfield
