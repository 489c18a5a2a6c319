#pragma once

#include <imgui.h>

#include <bit>

#include "render/gl/objects.h"

namespace sunfield {

/// Returns the id by which Dear ImGui refers to a texture. That is a pointer before its version 1.91.4, and
/// an integer from then on.
[[nodiscard]] inline ImTextureID gui_texture(const gl::Texture& texture) {
    return std::bit_cast<ImTextureID>(&texture);
}

}  // namespace sunfield
