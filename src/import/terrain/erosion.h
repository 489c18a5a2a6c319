#pragma once

#include "core/cells.h"

namespace sunfield {

/// Carves branching valleys by the stream power law, solved as by Braun and Willett (2013). Water leaves over
/// the border. `strength` scales the fraction of its drop that a cell loses in each round, which grows with
/// the square root of its catchment.
void erode(Grid<float>& ground, int rounds, float strength);

}  // namespace sunfield
