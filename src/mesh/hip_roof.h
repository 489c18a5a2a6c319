#pragma once

#include "mesh/faces.h"

namespace sunfield {

/// The faces of a roof that rises from every edge of a polygon at 45 degrees, starting at height 0. Empty if
/// its rings touch, or have too many points.
[[nodiscard]] std::vector<Face> hip_faces(const Polygon& polygon);

}  // namespace sunfield
