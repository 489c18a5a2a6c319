#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <vector>

#include "import/raster/raster_file.h"

namespace sunfield {

/// A window of an image as `size` pixels of red, green, blue and alpha, in rows from the top. Grey and
/// palettes are expanded and 16 bits scaled to 8, but no colour is converted.
[[nodiscard]] std::vector<glm::u8vec4> read_pixels(RasterAccess& access, const RasterFile& file,
                                                   const Box2& window, glm::ivec2 size);

}  // namespace sunfield
