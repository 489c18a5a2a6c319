#pragma once

#include <string>

#include "import/vector/feature_collector.h"
#include "import/vector/layers.h"

namespace sunfield {

/// Gives `collector` the features of a layer that GDAL has opened. Refuses one that breaks off.
void read_ogr_rows(const Layer& layer, const std::string& file, GdalScope& gdal, FeatureCollector& collector);

/// Refuses a file as damaged if `reason`, which is GDAL's, is not empty.
void require_whole(const std::string& file, const std::string& reason);

}  // namespace sunfield
