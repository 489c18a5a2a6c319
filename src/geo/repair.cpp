#include "geo/repair.h"

#include <algorithm>
#include <cmath>

#include "geo/geos.h"
#include "geo/plane_sweep.h"

namespace sunfield {
namespace {

constexpr double least_area_m2 = 1e-4;  // Map tiles cut corners of a few square centimetres off buildings.

/// Tells whether `b` adds no area between its neighbours: it repeats one, lies between them, or is a spike's
/// tip. `lost` is twice the area that went with points already dropped between `a` and `c`.
bool is_idle(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, double lost = 0) {
    return std::abs(lost + cross(b - a, c - a)) <=
           drawing_tolerance_m * std::max(glm::distance(a, c), glm::distance(a, b));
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

/// Drops redundant points and collapsed rings. Returns false if nothing is left of the outer ring.
bool tidy(Polygon& polygon) {
    std::ranges::for_each(polygon, drop_idle_points);
    const bool has_outer = polygon[0].size() >= 3;
    std::erase_if(polygon, [](const Ring& ring) { return ring.size() < 3; });
    return has_outer;
}

/// Tells whether all the edges of a ring keep clear of each other, but for those that follow one another. It
/// compares every pair, and says no where rounding could matter.
bool is_plainly_simple(const Ring& ring) {
    const auto lies_beside = [](glm::dvec2 from, glm::dvec2 to, glm::dvec2 one, glm::dvec2 other) {
        constexpr double least_m2 = 1e-6;
        const double first = cross(to - from, one - from);
        const double second = cross(to - from, other - from);
        return std::min(first, second) > least_m2 || std::max(first, second) < -least_m2;
    };
    for (std::size_t i = 2; i < ring.size(); ++i) {
        const glm::dvec2 a = ring[i];
        const glm::dvec2 b = ring[(i + 1) % ring.size()];
        const Box2 box{glm::min(a, b), glm::max(a, b)};
        for (std::size_t j = i + 1 == ring.size() ? 1 : 0; j + 1 < i; ++j) {
            const glm::dvec2 c = ring[j];
            const glm::dvec2 d = ring[j + 1];
            if (!box.overlap({glm::min(c, d), glm::max(c, d)}).empty() && !lies_beside(a, b, c, d) &&
                !lies_beside(c, d, a, b)) {
                return false;
            }
        }
    }
    return ring.size() > 3;
}

/// Tells whether a polygon can be shown to be valid more cheaply than GEOS would do it.
bool is_plainly_valid(const Polygon& polygon) {
    constexpr std::size_t few_points = 64;
    if (polygon.size() == 1 &&
        (is_convex(polygon[0]) || (polygon[0].size() <= few_points && is_plainly_simple(polygon[0])))) {
        return true;
    }
    std::size_t points = 0;
    for (const Ring& ring : polygon) {
        points += ring.size();
    }
    const std::optional<SweptPolygon> swept = points > points_worth_a_sweep ? sweep(polygon) : std::nullopt;
    return swept && swept->is_simple;
}

/// Tells whether the edges cross more than `max_crossings` times. It stops counting at that limit, which GEOS
/// cannot be told to do.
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

}  // namespace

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

Repair repair(Footprint& footprint) {
    Repair outcome = Repair::not_needed;
    Footprint valid;
    for (Polygon& polygon : footprint) {
        if (!tidy(polygon)) {
            continue;
        }
        if (is_plainly_valid(polygon)) {
            valid.push_back(std::move(polygon));
            continue;
        }
        const GeosShape geometry = to_geos(polygon);
        const bool is_valid = GEOSisValid_r(geos(), geometry.get()) == 1;
        if (is_valid && polygon.size() == 1) {
            valid.push_back(std::move(polygon));
        } else if (is_valid) {
            // A union with itself gives a wall a corner where a hole touches it, so that the roof meets it
            // with no crack.
            append_polygons(GeosShape(GEOSUnion_r(geos(), geometry.get(), geometry.get())).get(), valid);
        } else if (is_tangled(polygon)) {
            footprint.clear();
            return Repair::too_tangled;
        } else {
            append_polygons(GeosShape(GEOSMakeValid_r(geos(), geometry.get())).get(), valid);
            outcome = Repair::done;
        }
    }
    if (valid.size() > 1) {
        if (const GeosShape all = to_geos(valid); GEOSisValid_r(geos(), all.get()) != 1) {
            valid.clear();
            append_polygons(GeosShape(GEOSUnaryUnion_r(geos(), all.get())).get(), valid);
            outcome = Repair::done;
        }
    }
    wind(valid);
    footprint = std::move(valid);
    return outcome;
}

}  // namespace sunfield
