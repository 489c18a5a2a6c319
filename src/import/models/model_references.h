#pragma once

#include <filesystem>
#include <vector>

namespace sunfield {

/// Lists the buffers, material libraries and textures that a glTF, OBJ or COLLADA file names and that exist,
/// without reading its geometry.
[[nodiscard]] std::vector<std::filesystem::path> files_of_model(const std::filesystem::path& path);

}  // namespace sunfield
