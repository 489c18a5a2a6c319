#pragma once

#include <ogr_api.h>

#include <memory>
#include <string>
#include <vector>

#include "import/gdal.h"
#include "sunfield/input.h"

namespace sunfield {

/// Somewhere to read footprints from.
struct Layer {
    std::string name;
    std::string path;  ///< For GDAL, so perhaps inside an archive.
    std::string driver;
    std::shared_ptr<void> dataset;
    OGRLayerH handle = nullptr;  ///< Null for a table of text.
};

/// Opens a file, folder or archive by its content, and picks the layer of buildings: the one named, or the
/// only one that can be meant. Unless the thread is `sealed`, formats that point at other sources are
/// refused.
[[nodiscard]] std::vector<Layer> open_layers(const Input& input, GdalScope& gdal, bool sealed);

}  // namespace sunfield
