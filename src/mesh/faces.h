#pragma once

#include <functional>

#include "mesh/extrude.h"

namespace sunfield {

/// A 3D polygon: an outer ring, anticlockwise as seen from outside, and then its holes. Heights count from
/// the prism's foot.
using Face = std::vector<std::vector<glm::dvec3>>;

/// Returns a vector along the face's normal, whose length is twice the area of its outer ring.
[[nodiscard]] glm::dvec3 area_vector(const Face& face);

/// Appends a face that is flat or nearly so, with vertices of its own. Its triangles go to `indices`. `code`
/// gives the `FaceCode` at each vertex, and is empty for a roof or an underside.
void add_face(const Prism& prism, const Face& face, const std::function<FaceCode(glm::dvec3)>& code,
              Tile& tile, std::vector<std::uint32_t>& indices);

/// Appends the shell of the prism's building.
void add_shell(const Prism& prism, Tile& tile);

}  // namespace sunfield
