#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/error.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

class KeptWork;
struct Scan;

/// The terrain is read this far around the buildings, unless `terrain.reach` says otherwise.
inline constexpr double usual_terrain_reach_m = 40'000;

/// Thrown when the rasters have no elevations at the site.
class NoElevations : public InputError {
public:
    using InputError::InputError;
};

/// Gives a site its terrain, with no water yet. The site must already have its origin and buildings. Without
/// rasters it takes the scan's ground, and without that it generates the landform that the settings ask for.
/// The terrain is finest in the box `built`, which may be empty.
void load_terrain(std::span<const Input> rasters, const Scan& scan, const Box2& built,
                  const Settings& settings, Site& site, Summary& summary, KeptWork* kept);

}  // namespace sunfield
