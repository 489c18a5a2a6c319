#pragma once

#include "mesh/faces.h"

namespace sunfield {

/// Returns the faces of a hip roof that rises at 45 degrees from every edge of a polygon, starting at height
/// 0. The result is empty if the rings touch, or have too many points.
[[nodiscard]] std::vector<Face> hip_faces(const Polygon& polygon);

}  // namespace sunfield
