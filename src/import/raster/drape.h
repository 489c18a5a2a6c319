#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <span>

#include "core/grid.h"
#include "import/raster/raster_file.h"

namespace sunfield {

inline constexpr int most_draped_cells = 4096;

/// Warps georeferenced images onto a grid in the site's metres, with the finest on top and alpha 0 where
/// there is no image. The grid covers what they show of `wanted`; if `focus` is not empty, parts far from it
/// are left out rather than lose detail. Throws InputError if the images show none of that area.
[[nodiscard]] Grid<glm::u8vec4> drape(RasterAccess& access, std::span<const RasterFile> files, LatLon origin,
                                      const Box2& wanted, const Box2& focus);

/// Lowers alpha to 0 toward the grid's border, and toward its cells of alpha 0.
void fade_edges(Grid<glm::u8vec4>& photo);

}  // namespace sunfield
