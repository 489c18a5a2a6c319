#pragma once

#include <optional>
#include <string>

#include "geo/ogr_geometry.h"
#include "sunfield/input.h"

namespace sunfield {

/// What a DXF drawing holds that GDAL does not read.
struct DrawingExtras {
    std::optional<double> unit_m;
    std::vector<std::vector<SpaceFace>> meshes;  ///< The faces of each MESH entity.
    std::string warning;                         ///< What is left out, such as ACIS solids, or nothing.
};

/// Reads the extras of one layer, or of all if `layer` is empty. `path` is GDAL's path to the drawing.
[[nodiscard]] DrawingExtras read_drawing_extras(const std::string& path, const std::string& file,
                                                const std::string& layer);

/// Tells whether the input is a DXF drawing of 3D faces around its own origin, which makes it a design that
/// has to be placed, and no part of a map.
[[nodiscard]] bool is_drawing_of_a_design(const Input& input);

}  // namespace sunfield
