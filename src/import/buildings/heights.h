#pragma once

#include "import/vector/features.h"
#include "settings/settings.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Returns the names of the attributes that at least one of the set's features has.
[[nodiscard]] std::vector<std::string> fields_of(const FeatureSet& set, const AttributeTable& attributes);

/// Gives each building its top, its base and the height of its roof, and marks the parts and the canopies.
/// Each feature takes the best field that it has a readable value in. A stated height includes the roof,
/// while storeys have the roof on top. The footprints must be repaired. Returns the fields that gave tops.
std::vector<HeightFieldUse> read_heights(FeatureSet& set, const AttributeTable& attributes,
                                         const Input& input, const Settings& settings);

}  // namespace sunfield
