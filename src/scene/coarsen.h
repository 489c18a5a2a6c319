#pragma once

#include "scene/scene.h"

namespace sunfield {

/// The same buildings with fewer triangles: corners of one building that lie within `error_m` of each other
/// in plan become one. Heights stay, so the skyline does, and no building is so reduced that it vanishes.
[[nodiscard]] Tile coarsened(const Tile& tile, float error_m);

}  // namespace sunfield
