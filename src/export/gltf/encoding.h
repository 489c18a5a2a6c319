#pragma once

#include "export/gltf/document.h"
#include "export/text_encoding.h"

namespace sunfield::gltf {

/// The bytes of a JPEG or PNG file.
[[nodiscard]] std::vector<unsigned char> encode(const Image& image, TextureUse use);

}  // namespace sunfield::gltf
