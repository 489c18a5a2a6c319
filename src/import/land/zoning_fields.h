#pragma once

#include "import/vector/osm_tags.h"
#include "site/growth_inputs.h"

namespace sunfield {

/// Returns the limits that a zone's fields state. Throws InputError, which starts with `where`, if it states
/// none, or one that cannot be read.
[[nodiscard]] Zoning read_zoning(const Tags& tags, double storey_m, const std::string& where);

}  // namespace sunfield
