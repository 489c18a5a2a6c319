#include "geo/ogr_geometry.h"

#include <ogr_api.h>

namespace sunfield {
namespace {

using Geometry = Owned<GeometryHandle, OGR_G_DestroyGeometry>;

Ring points_of(GeometryHandle line) {
    Ring ring(OGR_G_GetPointCount(line));
    if (!ring.empty()) {
        OGR_G_GetPoints(line, &ring[0].x, sizeof(glm::dvec2), &ring[0].y, sizeof(glm::dvec2), nullptr, 0);
    }
    return ring;
}

void gather(GeometryHandle geometry, GeometryParts& parts) {
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
    const int members = OGR_G_GetGeometryCount(geometry);
    if (type == wkbPolygon || type == wkbTriangle) {
        Polygon polygon;
        for (int i = 0; i < members; ++i) {
            polygon.push_back(points_of(OGR_G_GetGeometryRef(geometry, i)));
        }
        if (!polygon.empty() && !polygon[0].empty()) {
            parts.polygons.push_back(std::move(polygon));
        }
    } else if (type == wkbLineString || type == wkbPoint) {
        if (OGR_G_IsEmpty(geometry) == 0) {
            (type == wkbPoint ? parts.points : parts.lines).push_back({points_of(geometry)});
        }
    } else if (type == wkbCurvePolygon || type == wkbCompoundCurve || type == wkbCircularString) {
        if (const Geometry straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr)); straight) {
            gather(straight.get(), parts);
        }
    } else {
        for (int i = 0; i < members; ++i) {
            gather(OGR_G_GetGeometryRef(geometry, i), parts);
        }
    }
}

}  // namespace

GeometryParts parts_of(GeometryHandle geometry) {
    GeometryParts parts;
    gather(geometry, parts);
    return parts;
}

}  // namespace sunfield
