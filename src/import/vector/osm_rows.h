#pragma once

#include "import/vector/feature_collector.h"
#include "import/vector/layers.h"

namespace sunfield {

/// Passes the buildings, or the land cover, coastlines, trees and address points, of an OpenStreetMap extract
/// to `collector`. `layer` is the extract's layer of multipolygons.
void read_osm_rows(const Layer& layer, Subject subject, FeatureSet& set, GdalScope& gdal,
                   FeatureCollector& collector);

}  // namespace sunfield
