#pragma once

#include <filesystem>

#include "core/image.h"

namespace sunfield {

/// Writes a floating-point image as OpenEXR with 32-bit channels. The channels are named Y, or R, G, B and A,
/// so that viewers show them. An image with more bands uses the bands' own names.
void write_exr(const std::filesystem::path& path, const Image& image);

}  // namespace sunfield
