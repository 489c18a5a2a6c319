#pragma once

#include <string>

#include "import/feature_collector.h"
#include "import/layers.h"

namespace sunfield {

/// Gives `collector` the features of a layer that GDAL has opened. Refuses one that breaks off.
void read_ogr_rows(const Layer& layer, const std::string& file, GdalScope& gdal, FeatureCollector& collector);

/// Likewise for the land cover, coastlines and trees of the OpenStreetMap extract that `layer` is part of.
void read_osm_land(const Layer& layer, FeatureSet& set, GdalScope& gdal, FeatureCollector& collector);

}  // namespace sunfield
