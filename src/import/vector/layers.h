#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geo/gdal.h"
#include "import/vector/encoding.h"
#include "import/vector/features.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// An open vector layer, or a text table, from which features can be read.
struct Layer {
    std::string name;
    std::string path;  ///< GDAL's path to the file, which may be inside an archive.
    std::string driver;
    std::shared_ptr<const Utf8File> text;  ///< Holds the converted copy that `path` names, if there is one.
    std::shared_ptr<void> dataset;
    LayerHandle handle = nullptr;  ///< The OGR layer, or null for a text table.
};

/// Returns the names of a layer's fields. The layer must have a handle.
[[nodiscard]] std::vector<std::string> field_names(const Layer& layer);

/// Tells whether a layer holds the solids of 3DBAG, whose buildings have their attributes in the layer
/// "pand".
[[nodiscard]] bool is_3dbag_solids(const Layer& layer);

/// Tells whether the user, the file or its format has settled the encoding of the layer's text.
[[nodiscard]] bool knows_its_encoding(const Layer& layer, const Input& input);

/// Returns GDAL's path to the text if the file is GeoJSON, or an archive that holds one GeoJSON file and
/// nothing else.
[[nodiscard]] std::optional<std::string> lone_geojson(const std::filesystem::path& path);

/// Opens a file, folder or archive by its content, and picks the layer for the subject: the one that the
/// input names, else `spare_layer` if there are several, else the only one that can be meant. Only KML gives
/// more than one. Unless the thread is `sealed` (see `run_offline`), formats that can point at other sources
/// are refused.
[[nodiscard]] std::vector<Layer> open_layers(const Input& input, const std::string& spare_layer,
                                             GdalScope& gdal, bool sealed, Observer& observer,
                                             Subject subject = Subject::buildings);

}  // namespace sunfield
