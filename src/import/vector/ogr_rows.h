#pragma once

#include <string>

#include "import/vector/feature_collector.h"
#include "import/vector/layers.h"

namespace sunfield {

/// Passes the features of a layer that GDAL has opened to `collector`. Throws InputError if the layer is
/// truncated or damaged.
void read_ogr_rows(const Layer& layer, const std::string& file, GdalScope& gdal, FeatureCollector& collector);

/// Throws InputError to say that a file is damaged, unless `reason`, which is GDAL's error message, is empty.
void require_whole(const std::string& file, const std::string& reason);

}  // namespace sunfield
