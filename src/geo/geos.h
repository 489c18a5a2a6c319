#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <span>

#include "core/geometry.h"
#include "core/owned.h"

// Footprints to GEOS and back. Only for .cpp files.

namespace sunfield {

/// This thread's.
[[nodiscard]] GEOSContextHandle_t geos();

void destroy_geos(GEOSGeometry* geometry);

/// Null after an operation that failed.
using GeosShape = Owned<GEOSGeometry*, destroy_geos>;

[[nodiscard]] GeosShape to_geos(const Polygon& polygon);
[[nodiscard]] GeosShape to_geos(const Footprint& footprint);
[[nodiscard]] GeosShape to_geos(std::span<const Footprint* const> footprints);

/// Passes over points and lines.
void append_polygons(const GEOSGeometry* geometry, Footprint& footprint);

}  // namespace sunfield
