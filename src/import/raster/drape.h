#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <span>

#include "core/grid.h"
#include "import/raster/raster_file.h"

namespace sunfield {

inline constexpr int most_draped_cells = 4096;

/// Georeferenced images warped to the site, the finest on top, with alpha 0 where there is none. The grid
/// covers what they show of `wanted`; if `focus` is not empty, it leaves out distant parts rather than lose
/// detail. Refuses images that show none of it.
[[nodiscard]] Grid<glm::u8vec4> drape(RasterAccess& access, std::span<const RasterFile> files, LatLon origin,
                                      const Box2& wanted, const Box2& focus);

/// Lowers alpha to 0 toward the grid's border, and toward its cells of alpha 0.
void fade_edges(Grid<glm::u8vec4>& photo);

}  // namespace sunfield
