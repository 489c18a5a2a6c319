#pragma once

#include <span>

#include "import/vector/features.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Tells whether any feature has an OpenStreetMap id or building tag. Only then can the field names that a
/// Shapefile has truncated be trusted to come from OpenStreetMap's keys.
[[nodiscard]] bool looks_like_osm(const FeatureSet& set, const AttributeTable& attributes);

/// Warns where a field that gave heights may mean something else, or be in another unit, than it was read as.
/// `fields` are all the fields of the set, and `uses` are those that gave heights.
void warn_of_doubtful_fields(FeatureSet& set, const AttributeTable& attributes, const Input& input,
                             const std::vector<std::string>& fields, std::span<const HeightFieldUse> uses);

}  // namespace sunfield
