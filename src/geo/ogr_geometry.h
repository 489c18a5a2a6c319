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

/// A polygon in space: an outer ring and then its holes, none of which repeats its first point.
using SpaceFace = std::vector<std::vector<glm::dvec3>>;

/// Returns the polygons of an OGR geometry with their z, or none if it has no z.
[[nodiscard]] std::vector<SpaceFace> faces_of(GeometryHandle geometry);

}  // namespace sunfield
