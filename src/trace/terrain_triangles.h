#pragma once

#include <vector>

#include "site/terrain.h"

namespace sunfield {

/// Triangulates the known terrain and any other within `focus`, and returns three corners for each triangle.
/// The error is at most `tolerance_m` inside `focus`, and outside it grows by a fiftieth of a degree as seen
/// from there. Level terrain gives no triangles.
[[nodiscard]] std::vector<glm::vec3> terrain_triangles(const Terrain& terrain, const Box2& focus,
                                                       double tolerance_m);

}  // namespace sunfield
