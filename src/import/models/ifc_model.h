#pragma once

#include "import/models/design.h"

namespace sunfield {

[[nodiscard]] bool is_ifc(const Input& input);

/// Reads an IFC design through IfcOpenShell, with its outer windows and without its rooms. It is placed by
/// its map conversion, else left in a map's coordinates if there is a `crs` for those, else placed by its
/// site.
[[nodiscard]] Design read_ifc(const Input& input, const std::string& crs, Observer& observer);

}  // namespace sunfield
