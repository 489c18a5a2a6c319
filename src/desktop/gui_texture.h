#pragma once

#include <imgui.h>

#include <bit>

#include "render/gl/objects.h"

namespace sunfield {

/// Returns the id by which Dear ImGui refers to a texture. That is a pointer before its version 1.91.4, and
/// an integer from then on.
[[nodiscard]] inline ImTextureID gui_texture(const gl::Texture& texture) {
    return std::bit_cast<ImTextureID>(&texture);  // NOLINT(bugprone-bitwise-pointer-cast)
}

[[nodiscard]] inline const gl::Texture& texture_of(ImTextureID id) {
    return *std::bit_cast<const gl::Texture*>(id);  // NOLINT(bugprone-bitwise-pointer-cast)
}

}  // namespace sunfield
