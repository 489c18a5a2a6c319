#pragma once

#include "scene/scenery.h"
#include "site/streetscape.h"
#include "site/terrain.h"

namespace sunfield {

/// The width of the pavement on each side of a street.
inline constexpr double pavement_m = 2;

/// Returns a ribbon with the width and the paving of a raised way, and no points.
[[nodiscard]] Ribbon cross_section_of(const Way& way);

/// Returns the unmarked deck of a bridge, with its piers.
[[nodiscard]] Ribbon deck_of(const Way& way, const Terrain& terrain);

}  // namespace sunfield
