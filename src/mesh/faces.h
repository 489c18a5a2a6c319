#pragma once

#include <functional>

#include "mesh/extrude.h"

namespace sunfield {

/// An outer ring, anticlockwise from outside, then holes. Heights count from the prism's foot.
using Face = std::vector<std::vector<glm::dvec3>>;

/// Twice the area of the outer ring, along its normal.
[[nodiscard]] glm::dvec3 area_vector(const Face& face);

/// Appends a face that is flat or nearly so, with vertices of its own. Its triangles go to `indices`.
/// With no `code` it is a roof or an underside.
void add_face(const Prism& prism, const Face& face, const std::function<FaceCode(glm::dvec3)>& code,
              Tile& tile, std::vector<std::uint32_t>& indices);

/// Appends the shell of the prism's building.
void add_shell(const Prism& prism, Tile& tile);

}  // namespace sunfield
