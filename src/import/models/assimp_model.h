#pragma once

#include <filesystem>

#include "import/models/design.h"
#include "import/models/model_folder.h"
#include "import/models/placing.h"

namespace sunfield {

class RasterAccess;

/// Tells whether a file has the extension of glTF, OBJ, COLLADA, FBX or STL, or is a zip archive of one such
/// file and its textures.
[[nodiscard]] bool is_model_file(const std::filesystem::path& path);

/// Returns GDAL's path to that model, or an empty string. It needs a GdalScope.
[[nodiscard]] std::string model_in(const std::filesystem::path& path);

/// Reads such a model with its materials. The user's unit and upward axis overrule the file's.
[[nodiscard]] Design read_with_assimp(const ModelFolder& folder, const Placing& placing,
                                      RasterAccess& access);

}  // namespace sunfield
