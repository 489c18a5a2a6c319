#pragma once

#include "import/land/land.h"
#include "site/terrain.h"

namespace sunfield {

/// Lifts each bridge clear of what it crosses, stands it on piers, and ramps the ways that lead to it. Maps
/// state no heights, so usual clearances are assumed. Returns the number of ways that became decks.
std::size_t raise_bridges(Land& land, const Terrain& terrain);

}  // namespace sunfield
