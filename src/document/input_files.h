#pragma once

#include <filesystem>
#include <vector>

#include "document/project_spec.h"

namespace sunfield {

/// Lists every file that the project depends on, each once: first those that it names, then those that they
/// consist of or refer to, such as the parts of a Shapefile, the tiles of a VRT and the textures of a model.
/// It reads no more than headers and indexes, and leaves it to the readers to refuse a damaged file.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const ProjectSpec& spec);

}  // namespace sunfield
