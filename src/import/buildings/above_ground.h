#pragma once

#include <string>

#include "import/vector/features.h"

namespace sunfield {

/// Leaves out the features whose tags say that they are underground, or are not buildings. The same tags have
/// that effect in every format. `height_field` is the field that the user named, and may be empty.
void keep_buildings_above_ground(FeatureSet& set, const AttributeTable& attributes,
                                 const std::string& height_field);

}  // namespace sunfield
