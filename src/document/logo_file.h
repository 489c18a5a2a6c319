#pragma once

#include <filesystem>

#include "core/image.h"

namespace sunfield {

/// Reads a PNG or JPEG file as four bytes a pixel. Throws InputError for any other file, or a very large one.
[[nodiscard]] Image read_logo(const std::filesystem::path& path);

}  // namespace sunfield
