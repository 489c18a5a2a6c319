#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <vector>

#include "import/raster/raster_file.h"

namespace sunfield {

/// Reads a window of an image, resampled to `size` RGBA pixels, with the top row first. Greyscale and
/// palettes are expanded and 16 bits are scaled to 8, but the colour space is not converted.
[[nodiscard]] std::vector<glm::u8vec4> read_pixels(RasterAccess& access, const RasterFile& file,
                                                   const Box2& window, glm::ivec2 size);

}  // namespace sunfield
