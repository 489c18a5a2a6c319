#include "import/repair.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "import/gdal.h"

namespace sunfield {
namespace {

constexpr double tolerance_m = 0.001;
constexpr double least_area_m2 = 1e-4;  // Map tiles cut corners of a few square centimetres off buildings.
constexpr double sliver_width_m = 0.8;

GEOSContextHandle_t geos() {
    thread_local const Owned<GEOSContextHandle_t, GEOS_finish_r> context(GEOS_init_r());
    return context.get();
}

void destroy(GEOSGeometry* geometry) {
    GEOSGeom_destroy_r(geos(), geometry);
}

/// Null after an operation that failed.
using Geometry = Owned<GEOSGeometry*, destroy>;

Geometry to_geos(const Polygon& polygon) {
    std::vector<GEOSGeometry*> rings;
    for (Ring ring : polygon) {
        ring.push_back(ring.front());
        rings.push_back(GEOSGeom_createLinearRing_r(
            geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &ring[0].x, ring.size(), 0, 0)));
    }
    return Geometry(GEOSGeom_createPolygon_r(geos(), rings[0], rings.data() + 1, rings.size() - 1));
}

Geometry to_geos(std::span<const Footprint* const> footprints) {
    std::vector<GEOSGeometry*> members;
    for (const Footprint* footprint : footprints) {
        for (const Polygon& polygon : *footprint) {
            members.push_back(to_geos(polygon).release());
        }
    }
    return Geometry(GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, members.data(), members.size()));
}

Geometry to_geos(const Footprint& footprint) {
    return to_geos(std::array{&footprint});
}

Ring ring_of(const GEOSGeometry* line) {
    Ring ring(GEOSGeomGetNumPoints_r(geos(), line));
    GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), line), &ring[0].x, 0, 0);
    ring.pop_back();
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    return ring;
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

Geometry line_to_geos(const Ring& line) {
    return Geometry(GEOSGeom_createLineString_r(
        geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &line[0].x, line.size(), 0, 0)));
}

Geometry clip(const Geometry& geometry, const Box2& box) {
    return Geometry(geometry
                        ? GEOSClipByRect_r(geos(), geometry.get(), box.min.x, box.min.y, box.max.x, box.max.y)
                        : nullptr);
}

bool fits_in(const Box2& inner, const Box2& outer) {
    return outer.distance(inner.min) == 0 && outer.distance(inner.max) == 0;
}

/// True if `b` adds no area between its neighbours: it repeats one, lies between them, or is a spike's tip.
/// `lost` is twice the area that went with points already dropped between `a` and `c`.
bool is_idle(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, double lost = 0) {
    return std::abs(lost + cross(b - a, c - a)) <=
           tolerance_m * std::max(glm::distance(a, c), glm::distance(a, b));
}

void drop_idle_points(Ring& ring) {
    // Counting what each edge has lost stops a finely drawn curve from being straightened point by point.
    std::vector<double> lost(ring.size());
    std::size_t kept = 0;
    for (const glm::dvec2 point : ring) {
        double losing = 0;
        while (kept >= 2 && is_idle(ring[kept - 2], ring[kept - 1], point, losing + lost[kept - 1])) {
            losing += lost[kept - 1] + cross(ring[kept - 1] - ring[kept - 2], point - ring[kept - 2]);
            --kept;
        }
        lost[kept] = losing;
        ring[kept++] = point;
    }
    std::size_t first = 0;
    while (kept - first >= 3) {
        if (is_idle(ring[kept - 2], ring[kept - 1], ring[first])) {
            --kept;
        } else if (is_idle(ring[kept - 1], ring[first], ring[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    ring.resize(kept);
    ring.erase(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(first));
}

/// Returns false if nothing is left of the outer ring.
bool tidy(Polygon& polygon) {
    std::ranges::for_each(polygon, drop_idle_points);
    const bool has_outer = polygon[0].size() >= 3;
    std::erase_if(polygon, [](const Ring& ring) { return ring.size() < 3; });
    return has_outer;
}

/// Stops counting at the limit, which GEOS cannot be told to do.
bool is_tangled(const Polygon& polygon) {
    struct Edge {
        glm::dvec2 west;
        glm::dvec2 east;
    };
    std::vector<Edge> edges;
    for (const Ring& ring : polygon) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 next = ring[(i + 1) % ring.size()];
            edges.push_back(ring[i].x < next.x ? Edge{ring[i], next} : Edge{next, ring[i]});
        }
    }
    std::ranges::sort(edges, {}, [](const Edge& edge) { return edge.west.x; });
    const auto parts = [](const Edge& line, const Edge& ends) {
        const glm::dvec2 along = line.east - line.west;
        return cross(along, ends.west - line.west) * cross(along, ends.east - line.west) < 0;
    };
    std::size_t crossings = 0;
    for (auto a = edges.begin(); a != edges.end() && crossings <= max_crossings; ++a) {
        for (auto b = a + 1; b != edges.end() && b->west.x <= a->east.x; ++b) {
            crossings += parts(*a, *b) && parts(*b, *a) ? 1 : 0;
        }
    }
    return crossings > max_crossings;
}

void wind(Footprint& footprint) {
    std::erase_if(footprint,
                  [](const Polygon& polygon) { return std::abs(signed_area(polygon[0])) < least_area_m2; });
    for (Polygon& polygon : footprint) {
        for (Ring& ring : polygon) {
            if ((signed_area(ring) > 0) != (&ring == polygon.data())) {
                std::ranges::reverse(ring);
            }
        }
    }
}

Geometry offset(const Geometry& geometry, double metres) {
    return Geometry(geometry ? GEOSBufferWithStyle_r(geos(), geometry.get(), metres, 1, GEOSBUF_CAP_FLAT,
                                                     GEOSBUF_JOIN_MITRE, 4)
                             : nullptr);
}

}  // namespace

Repair repair(Footprint& footprint) {
    Repair outcome = Repair::not_needed;
    Footprint valid;
    for (Polygon& polygon : footprint) {
        if (!tidy(polygon)) {
            continue;
        }
        const Geometry geometry = polygon.size() == 1 && is_convex(polygon[0]) ? nullptr : to_geos(polygon);
        const bool is_valid = !geometry || GEOSisValid_r(geos(), geometry.get()) == 1;
        if (is_valid && polygon.size() == 1) {
            valid.push_back(std::move(polygon));
        } else if (is_valid) {
            // This gives a wall a corner where a hole touches it, so that the roof meets it with no crack.
            append_polygons(Geometry(GEOSUnion_r(geos(), geometry.get(), geometry.get())).get(), valid);
        } else if (is_tangled(polygon)) {
            footprint.clear();
            return Repair::too_tangled;
        } else {
            append_polygons(Geometry(GEOSMakeValid_r(geos(), geometry.get())).get(), valid);
            outcome = Repair::done;
        }
    }
    if (valid.size() > 1) {
        if (const Geometry all = to_geos(valid); GEOSisValid_r(geos(), all.get()) != 1) {
            valid.clear();
            append_polygons(Geometry(GEOSUnaryUnion_r(geos(), all.get())).get(), valid);
            outcome = Repair::done;
        }
    }
    wind(valid);
    footprint = std::move(valid);
    return outcome;
}

Footprint uncovered(const Footprint& outline, const std::vector<const Footprint*>& covers) {
    const Geometry covered(GEOSUnaryUnion_r(geos(), to_geos(covers).get()));
    const Geometry rest(covered ? GEOSDifference_r(geos(), to_geos(outline).get(), covered.get()) : nullptr);
    if (!rest) {
        return outline;
    }
    // Shrinking erases what is thin; growing again restores the rest, corners included.
    Footprint result;
    append_polygons(offset(offset(rest, -sliver_width_m / 2), sliver_width_m / 2).get(), result);
    repair(result);
    return result;
}

Footprint simplified(const Polygon& polygon, double error_m) {
    Footprint result;
    append_polygons(Geometry(GEOSSimplify_r(geos(), to_geos(polygon).get(), error_m)).get(), result);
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
    const Geometry inside = clip(line_to_geos(line), box);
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
    const Geometry all(
        GEOSGeom_createCollection_r(geos(), GEOS_MULTILINESTRING, members.data(), members.size()));
    const Geometry noded(GEOSUnaryUnion_r(geos(), all.get()));
    Footprint pieces;
    if (const GEOSGeometry* edges = noded.get()) {
        append_polygons(Geometry(GEOSPolygonize_r(geos(), &edges, 1)).get(), pieces);
    }
    std::erase_if(pieces,
                  [&](const Polygon& piece) { return !fits_in(bounds({piece}), box.grown(tolerance_m)); });
    wind(pieces);
    return pieces;
}

}  // namespace sunfield
