#include "import/vector/memory_features.h"

#include <ogr_api.h>

#include "core/owned.h"

namespace sunfield {
namespace {

using Geometry = Owned<GeometryHandle, OGR_G_DestroyGeometry>;

Geometry geometry_of(const PlanGeometry& plan) {
    if (plan.point && plan.polygons.empty()) {
        Geometry point(OGR_G_CreateGeometry(wkbPoint));
        OGR_G_SetPoint_2D(point.get(), 0, plan.point->x, plan.point->y);
        return point;
    }
    if (!plan.line.empty() && plan.polygons.empty()) {
        Geometry line(OGR_G_CreateGeometry(wkbLineString));
        for (const Coordinate point : plan.line) {
            OGR_G_AddPoint_2D(line.get(), point.x, point.y);
        }
        return line;
    }
    Geometry area(OGR_G_CreateGeometry(wkbMultiPolygon));
    for (const auto& rings : plan.polygons) {
        OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
        for (const std::vector<Coordinate>& ring : rings) {
            OGRGeometryH line = OGR_G_CreateGeometry(wkbLinearRing);
            OGR_G_SetPointCount(line, static_cast<int>(ring.size()));
            for (int i = 0; i < std::ssize(ring); ++i) {
                OGR_G_SetPoint_2D(line, i, ring[i].x, ring[i].y);
            }
            OGR_G_AddGeometryDirectly(polygon, line);
        }
        OGR_G_CloseRings(polygon);
        OGR_G_AddGeometryDirectly(area.get(), polygon);
    }
    return area;
}

/// Returns null for bytes that are no geometry. The feature is then left out with a warning, as a file's is.
Geometry geometry_of(const std::string& wkb) {
    OGRGeometryH geometry = nullptr;
    OGR_G_CreateFromWkbEx(wkb.data(), nullptr, &geometry, wkb.size());
    return Geometry(geometry);
}

}  // namespace

void read_memory_features(std::span<const InputFeature> features, FeatureCollector& collector) {
    collector.set_encoding_is_known(true);
    collector.expect_rows(std::ssize(features));
    for (std::int64_t number = 0; const InputFeature& feature : features) {
        for (const Attribute& attribute : feature.attributes) {
            collector.add_attribute(attribute.name, attribute.value);
        }
        collector.end_row(
            number++, (feature.wkb.empty() ? geometry_of(feature.geometry) : geometry_of(feature.wkb)).get());
    }
}

}  // namespace sunfield
