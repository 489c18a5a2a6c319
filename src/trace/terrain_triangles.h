#pragma once

#include <vector>

#include "site/terrain.h"

namespace sunfield {

/// The known terrain, and that within `focus`, as the corners of triangles. They stray from it by at most
/// `tolerance_m` in the focus, and beyond that by a fiftieth of a degree as seen from there.
[[nodiscard]] std::vector<glm::vec3> terrain_triangles(const Terrain& terrain, const Box2& focus,
                                                       double tolerance_m);

}  // namespace sunfield
