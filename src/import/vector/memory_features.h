#pragma once

#include "import/vector/feature_collector.h"
#include "sunfield/input.h"

namespace sunfield {

/// Gives the collector a row for each feature. They are numbered from 0, as in their vector.
void read_memory_features(std::span<const InputFeature> features, FeatureCollector& collector);

}  // namespace sunfield
