#pragma once

#include <filesystem>

#include "render/image.h"

namespace sunfield {

/// Writes an image of numbers as 32-bit channels: Y for one, else R, G and B in turn, which viewers show.
void write_exr(const std::filesystem::path& path, const Image& image);

}  // namespace sunfield
