#pragma once

#include "core/cells.h"

namespace sunfield {

/// Carves branching valleys by the stream power law, solved as by Braun and Willett (2013). Water leaves over
/// the border. `strength` is the share of its drop that a cell loses in a round for a catchment of one cell.
void erode(Grid<float>& ground, int rounds, float strength);

}  // namespace sunfield
