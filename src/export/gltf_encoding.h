#pragma once

#include "export/gltf_document.h"

namespace sunfield::gltf {

/// Bytes that are not UTF-8, which JSON cannot hold, become replacement characters.
[[nodiscard]] std::string valid_text(const std::string& text);

/// The bytes of a JPEG or PNG file.
[[nodiscard]] std::vector<unsigned char> encode(const Image& image, TextureUse use);

}  // namespace sunfield::gltf
