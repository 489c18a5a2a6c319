#pragma once

#include <filesystem>

#include "core/image.h"

namespace sunfield {

/// Writes an image of numbers as 32-bit channels. They are Y, or R, G, B and A, which viewers show, or for
/// more the bands' names.
void write_exr(const std::filesystem::path& path, const Image& image);

}  // namespace sunfield
