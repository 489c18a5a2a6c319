#pragma once

#include "import/features.h"
#include "settings/settings.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Reads the buildings of one input, in longitude and latitude, as a set for each layer. `spare_crs` serves
/// if neither the input nor the file gives one that fits.
[[nodiscard]] std::vector<FeatureSet> read_footprints(const Input& input, const std::string& spare_crs,
                                                      const std::optional<Circle>& around,
                                                      AttributeTable& attributes, Observer& observer);

}  // namespace sunfield
