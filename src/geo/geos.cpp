#include "geo/geos.h"

#include <algorithm>
#include <array>

namespace sunfield {
namespace {

Ring ring_of(const GEOSGeometry* line) {
    Ring ring(GEOSGeomGetNumPoints_r(geos(), line));
    GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), line), &ring[0].x, 0, 0);
    ring.pop_back();
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    return ring;
}

}  // namespace

GEOSContextHandle_t geos() {
    thread_local const Owned<GEOSContextHandle_t, GEOS_finish_r> context(GEOS_init_r());
    return context.get();
}

void destroy_geos(GEOSGeometry* geometry) {
    GEOSGeom_destroy_r(geos(), geometry);
}

GeosShape to_geos(const Polygon& polygon) {
    std::vector<GEOSGeometry*> rings;
    for (Ring ring : polygon) {
        ring.push_back(ring.front());
        rings.push_back(GEOSGeom_createLinearRing_r(
            geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &ring[0].x, ring.size(), 0, 0)));
    }
    return GeosShape(GEOSGeom_createPolygon_r(geos(), rings[0], rings.data() + 1, rings.size() - 1));
}

GeosShape to_geos(std::span<const Footprint* const> footprints) {
    std::vector<GEOSGeometry*> members;
    for (const Footprint* footprint : footprints) {
        for (const Polygon& polygon : *footprint) {
            members.push_back(to_geos(polygon).release());
        }
    }
    return GeosShape(GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, members.data(), members.size()));
}

GeosShape to_geos(const Footprint& footprint) {
    return to_geos(std::array{&footprint});
}

void append_polygons(const GEOSGeometry* geometry, Footprint& footprint) {
    if (geometry == nullptr || GEOSisEmpty_r(geos(), geometry) != 0) {
        return;
    }
    const int type = GEOSGeomTypeId_r(geos(), geometry);
    if (type == GEOS_POLYGON) {
        Polygon& polygon = footprint.emplace_back(Polygon{ring_of(GEOSGetExteriorRing_r(geos(), geometry))});
        for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), geometry); ++i) {
            polygon.push_back(ring_of(GEOSGetInteriorRingN_r(geos(), geometry, i)));
        }
    } else if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i) {
            append_polygons(GEOSGetGeometryN_r(geos(), geometry, i), footprint);
        }
    }
}

}  // namespace sunfield
