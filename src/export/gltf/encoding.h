#pragma once

#include "export/gltf/document.h"
#include "export/text_encoding.h"

namespace sunfield::gltf {

/// Encodes a texture as the bytes of a JPEG file (for a map) or a PNG file (for a pattern).
[[nodiscard]] std::vector<unsigned char> encode(const Image& image, TextureUse use);

}  // namespace sunfield::gltf
