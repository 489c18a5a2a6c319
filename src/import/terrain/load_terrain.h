#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

class KeptWork;
struct Scan;

/// Gives a site its terrain, with no water yet. The site must already have its origin and buildings. Without
/// rasters it takes the scan's ground, and without that it generates the landform that the settings ask for.
void load_terrain(std::span<const Input> rasters, const Scan& scan, const Settings& settings, Site& site,
                  Summary& summary, KeptWork* kept);

}  // namespace sunfield
