#pragma once

#include "scene/scene.h"

namespace sunfield {

/// Returns a simplified tile for LOD, in which corners of one building that lie within `error_m` of each
/// other in plan are merged. Heights are kept, and so is the skyline. No building is reduced so far that it
/// vanishes. The result has no paints, since merged corners would tear a texture.
[[nodiscard]] Tile coarsened(const Tile& tile, float error_m);

}  // namespace sunfield
