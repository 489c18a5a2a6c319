#pragma once

#include "mesh/extrude.h"

namespace sunfield {

/// Works like `extrude`, but tops the prism with the building's roof shape. Returns false, and appends
/// nothing, if that shape cannot be built on this plan.
[[nodiscard]] bool extrude_with_roof(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors);

}  // namespace sunfield
