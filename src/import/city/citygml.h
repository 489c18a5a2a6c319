#pragma once

#include "import/vector/feature_collector.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether the file, or any member of an archive, is CityGML.
[[nodiscard]] bool is_citygml(const Input& input);

/// Gives the collector each building of CityGML 1, 2 or 3. Throws an InputError for a damaged file.
void read_citygml(const Input& input, FeatureCollector& collector, const OnCrs& on_crs);

}  // namespace sunfield
