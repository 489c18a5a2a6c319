#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

/// Replaces guessed heights by those of the roofs in a surface model, which holds either elevations or
/// heights above the ground. Returns how many it found.
std::size_t take_surface_heights(std::span<const Input> rasters, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings);

}  // namespace sunfield
