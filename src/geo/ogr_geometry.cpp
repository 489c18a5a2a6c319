#include "geo/ogr_geometry.h"

#include <ogr_api.h>

#include <algorithm>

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

void gather_faces(GeometryHandle geometry, std::vector<SpaceFace>& faces) {
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
    const bool is_polygon = type == wkbPolygon || type == wkbTriangle;
    SpaceFace face;
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
        GeometryHandle member = OGR_G_GetGeometryRef(geometry, i);
        if (!is_polygon) {
            gather_faces(member, faces);
            continue;
        }
        std::vector<glm::dvec3> ring(OGR_G_GetPointCount(member));
        for (int point = 0; point < std::ssize(ring); ++point) {
            OGR_G_GetPoint(member, point, &ring[point].x, &ring[point].y, &ring[point].z);
        }
        ring.erase(std::ranges::unique(ring).begin(), ring.end());
        ring.resize(ring.size() - (ring.size() > 1 && ring.front() == ring.back() ? 1 : 0));
        if (ring.size() >= 3 && (i == 0 || !face.empty())) {
            face.push_back(std::move(ring));
        }
    }
    if (!face.empty()) {
        faces.push_back(std::move(face));
    }
}

}  // namespace

std::vector<SpaceFace> faces_of(GeometryHandle geometry) {
    std::vector<SpaceFace> faces;
    if (OGR_G_Is3D(geometry) != 0) {
        gather_faces(geometry, faces);
    }
    return faces;
}

GeometryParts parts_of(GeometryHandle geometry) {
    GeometryParts parts;
    gather(geometry, parts);
    return parts;
}

}  // namespace sunfield
