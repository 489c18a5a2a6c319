#pragma once

#include <filesystem>
#include <vector>

// These functions find what a glTF or OBJ file depends on, without reading its geometry.

namespace sunfield {

/// Lists the buffers, material libraries and textures that the model names and that exist.
[[nodiscard]] std::vector<std::filesystem::path> files_of_model(const std::filesystem::path& path);

/// Counts the free-form surfaces of an OBJ file, such as NURBS, which Assimp silently skips.
[[nodiscard]] std::size_t count_free_form_surfaces(const std::filesystem::path& path);

/// Throws an InputError if a glTF file relies on an unsupported extension, without which its shape would be
/// misread.
void require_known_extensions(const std::filesystem::path& path);

}  // namespace sunfield
