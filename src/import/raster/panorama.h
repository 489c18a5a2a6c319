#pragma once

#include <string>

#include "site/images.h"

namespace sunfield {

/// Reads a sky image from Radiance HDR or OpenEXR, or from sRGB in any format that GDAL reads. It is averaged
/// down to at most 4096 pixels a side. Throws InputError if the file cannot be read.
[[nodiscard]] Panorama read_panorama(const std::string& path);

}  // namespace sunfield
