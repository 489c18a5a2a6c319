#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <span>

#include "core/geometry.h"
#include "core/owned.h"

// These functions convert footprints to GEOS geometry and back. Include this header only from .cpp files.

namespace sunfield {

/// Returns the calling thread's GEOS context.
[[nodiscard]] GEOSContextHandle_t geos();

void destroy_geos(GEOSGeometry* geometry);

/// An owned GEOS geometry, which is null if the operation that made it failed.
using GeosShape = Owned<GEOSGeometry*, destroy_geos>;

[[nodiscard]] GeosShape to_geos(const Polygon& polygon);
[[nodiscard]] GeosShape to_geos(const Footprint& footprint);
[[nodiscard]] GeosShape to_geos(std::span<const Footprint* const> footprints);

/// Appends the polygons of a geometry, which may be null, to `footprint`. Points and lines are skipped.
void append_polygons(const GEOSGeometry* geometry, Footprint& footprint);

}  // namespace sunfield
