#pragma once

#include "core/geometry.h"
#include "geo/gdal.h"

namespace sunfield {

/// The members of a geometry, by their shape.
struct GeometryParts {
    Footprint polygons;
    Footprint lines;
    Footprint points;
};

/// Sorts the members of an OGR geometry by their shape, with curves made of straight edges.
[[nodiscard]] GeometryParts parts_of(GeometryHandle geometry);

}  // namespace sunfield
