#pragma once

#include <filesystem>

#include "import/models/design.h"
#include "import/models/placing.h"

namespace sunfield {

class RasterAccess;

/// Tells whether the input is a KML or KMZ file that places 3D models, and has no polygons.
[[nodiscard]] bool is_kml_of_models(const Input& input);

/// Lists the models beside a KML file that it places.
[[nodiscard]] std::vector<std::filesystem::path> models_linked_from(const std::filesystem::path& path);

/// Reads all the models of such a file as one design, whose origin is that of the first.
[[nodiscard]] Design read_kml_models(const Input& input, const Placing& placing, RasterAccess& access);

}  // namespace sunfield
