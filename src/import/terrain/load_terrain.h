#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Gives a site that has its origin and buildings a dry terrain: from the rasters, or with none as the
/// settings ask, which may be not at all.
void load_terrain(std::span<const Input> rasters, const Settings& settings, Site& site, Summary& summary);

}  // namespace sunfield
