#pragma once

#include "core/geometry.h"
#include "geo/gdal.h"

namespace sunfield {

/// The members of a geometry, sorted into polygons, lines and points.
struct GeometryParts {
    Footprint polygons;
    Footprint lines;
    Footprint points;
};

/// Sorts the members of an OGR geometry by their shape. Curves are approximated by straight edges.
[[nodiscard]] GeometryParts parts_of(GeometryHandle geometry);

}  // namespace sunfield
