#include "geo/polygon_ops.h"

#include "geo/geos.h"
#include "geo/repair.h"

namespace sunfield {
namespace {

constexpr double sliver_width_m = 0.8;

GeosShape line_to_geos(const Ring& line) {
    return GeosShape(GEOSGeom_createLineString_r(
        geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &line[0].x, line.size(), 0, 0)));
}

GeosShape clip(const GeosShape& geometry, const Box2& box) {
    return GeosShape(
        geometry ? GEOSClipByRect_r(geos(), geometry.get(), box.min.x, box.min.y, box.max.x, box.max.y)
                 : nullptr);
}

bool fits_in(const Box2& inner, const Box2& outer) {
    return outer.distance(inner.min) == 0 && outer.distance(inner.max) == 0;
}

GeosShape offset(const GeosShape& geometry, double metres) {
    return GeosShape(geometry ? GEOSBufferWithStyle_r(geos(), geometry.get(), metres, 1, GEOSBUF_CAP_FLAT,
                                                      GEOSBUF_JOIN_MITRE, 4)
                              : nullptr);
}

}  // namespace

Footprint uncovered(const Footprint& outline, const std::vector<const Footprint*>& covers) {
    const GeosShape covered(GEOSUnaryUnion_r(geos(), to_geos(covers).get()));
    const GeosShape rest(covered ? GEOSDifference_r(geos(), to_geos(outline).get(), covered.get()) : nullptr);
    if (!rest) {
        return outline;
    }
    // A morphological opening removes slivers: shrinking erases what is thin, and growing again restores the
    // rest, corners included.
    Footprint result;
    append_polygons(offset(offset(rest, -sliver_width_m / 2), sliver_width_m / 2).get(), result);
    repair(result);
    return result;
}

Footprint simplified(const Polygon& polygon, double error_m) {
    Footprint result;
    append_polygons(GeosShape(GEOSSimplify_r(geos(), to_geos(polygon).get(), error_m)).get(), result);
    return result;
}

Footprint clip_areas(const Footprint& polygons, const Box2& box) {
    Footprint inside;
    for (Polygon polygon : polygons) {
        if (fits_in(bounds({polygon}), box)) {
            inside.push_back(std::move(polygon));
        } else if (polygon[0].size() >= 3) {
            std::erase_if(polygon, [](const Ring& ring) { return ring.size() < 3; });
            append_polygons(clip(to_geos(polygon), box).get(), inside);
        }
    }
    return inside;
}

std::vector<Ring> clip_line(const Ring& line, const Box2& box) {
    if (line.size() < 2) {
        return {};
    }
    if (fits_in(bounds({{line}}), box)) {
        return {line};
    }
    std::vector<Ring> pieces;
    const GeosShape inside = clip(line_to_geos(line), box);
    for (int i = 0; inside && i < GEOSGetNumGeometries_r(geos(), inside.get()); ++i) {
        const GEOSGeometry* piece = GEOSGetGeometryN_r(geos(), inside.get(), i);
        if (const int count = GEOSGeomGetNumPoints_r(geos(), piece); count >= 2) {
            GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), piece),
                                        &pieces.emplace_back(count)[0].x, 0, 0);
        }
    }
    return pieces;
}

Footprint faces(const std::vector<Ring>& lines, const Box2& box) {
    Ring border = ring_around(box);
    border.push_back(border.front());
    std::vector<GEOSGeometry*> members{line_to_geos(border).release()};
    for (const Ring& line : lines) {
        members.push_back(line_to_geos(line).release());
    }
    const GeosShape all(
        GEOSGeom_createCollection_r(geos(), GEOS_MULTILINESTRING, members.data(), members.size()));
    const GeosShape noded(GEOSUnaryUnion_r(geos(), all.get()));
    Footprint pieces;
    if (const GEOSGeometry* edges = noded.get()) {
        append_polygons(GeosShape(GEOSPolygonize_r(geos(), &edges, 1)).get(), pieces);
    }
    std::erase_if(pieces, [&](const Polygon& piece) {
        return !fits_in(bounds({piece}), box.grown(drawing_tolerance_m));
    });
    wind(pieces);
    return pieces;
}

}  // namespace sunfield
