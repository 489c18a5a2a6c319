#pragma once

#include "import/vector/feature_collector.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether the file, or the only member of an archive, is CityJSON or a CityJSON text sequence.
[[nodiscard]] bool is_cityjson(const Input& input);

/// Gives the collector a shell for each building and its parts, at the best level of detail (LOD) that each
/// has. Throws an InputError for a damaged or oversized file.
void read_cityjson(const Input& input, FeatureCollector& collector, const OnCrs& on_crs);

}  // namespace sunfield
