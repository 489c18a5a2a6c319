#pragma once

#include "import/xml_members.h"
#include "site/appearance.h"

namespace sunfield {

struct GmlBuilding {
    Shell shell;          ///< It has no faces if the building has no level of detail above 0.
    Footprint footprint;  ///< Its outline at level of detail 0, if it has no shell.
};

/// Gathers the surfaces of a CityGML building and of its parts, each at its best level of detail. Throws
/// std::invalid_argument for coordinates that are no numbers, and std::length_error for too many faces.
[[nodiscard]] GmlBuilding read_gml_building(const XmlElement& building);

}  // namespace sunfield
