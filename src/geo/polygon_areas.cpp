#include "geo/polygon_areas.h"

#include "core/fail.h"
#include "geo/geos.h"
#include "geo/repair.h"

namespace sunfield {
namespace {

Footprint polygons_in(const GeosShape& result, const Footprint& shape) {
    if (!result) {
        const glm::dvec2 place = bounds(shape).centre();
        fail("the area of the polygon at x = {:.0f} m, y = {:.0f} m could not be measured.", place.x,
             place.y);
    }
    Footprint polygons;
    append_polygons(result.get(), polygons);
    wind(polygons);
    return polygons;
}

}  // namespace

Footprint united(const Footprint& pieces) {
    // Clipping can leave two corners a rounding error apart, and crossed, and GEOS gives up on such a ring.
    Footprint valid;
    for (const Polygon& piece : pieces) {
        Footprint mended{piece};
        if (GEOSisValid_r(geos(), to_geos(piece).get()) != 1) {
            repair(mended);
        }
        valid.insert(valid.end(), mended.begin(), mended.end());
    }
    return polygons_in(GeosShape(GEOSUnaryUnionPrec_r(geos(), to_geos(valid).get(), 0.01)), pieces);
}

Footprint intersection(const Footprint& shape, const Footprint& within) {
    return polygons_in(GeosShape(GEOSIntersection_r(geos(), to_geos(shape).get(), to_geos(within).get())),
                       shape);
}

Footprint difference(const Footprint& shape, const std::vector<const Footprint*>& covers) {
    if (covers.empty() || shape.empty()) {
        return shape;
    }
    const GeosShape covered(GEOSUnaryUnion_r(geos(), to_geos(covers).get()));
    return polygons_in(
        GeosShape(covered ? GEOSDifference_r(geos(), to_geos(shape).get(), covered.get()) : nullptr), shape);
}

}  // namespace sunfield
