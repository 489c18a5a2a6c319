// A line sweeps from west to east. It finds crossings by testing each edge against its neighbours on that
// line (Shamos and Hoey, 1976), and cuts the inside into monotone pieces, which are triangulated as they grow
// (Garey, Johnson, Preparata and Tarjan, 1978).
#include "geo/plane_sweep.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <utility>

namespace sunfield {
namespace {

using Index = std::uint32_t;

bool comes_before(glm::dvec2 a, glm::dvec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/// Returns 1 if `c` is to the left of the line from `a` to `b`, -1 if it is to the right, and 0 if it is on
/// it.
int side_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    const auto from_a = [](double to, double from) { return static_cast<long double>(to) - from; };
    const long double left = from_a(b.x, a.x) * from_a(c.y, a.y);
    const long double right = from_a(b.y, a.y) * from_a(c.x, a.x);
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

enum class Side : std::uint8_t { south, north };

/// What is left to triangulate of a monotone piece: a reflex chain, which ends on one of its two sides.
struct Chain {
    std::vector<Index> points;
    Side side = Side::south;
};

/// The interior between two edges. After two regions have merged, it holds the chains of both until its next
/// point.
struct Region {
    Chain south;
    Chain north;  ///< The second chain, which is empty except after a merge.
};

struct Edge {
    glm::dvec2 west;
    glm::dvec2 east;
    /// The region north of the edge, or none if that is outside the polygon.
    mutable std::optional<Region> above{};
};

/// Orders the edges that the sweep line meets, and points on that line, from south to north.
struct SouthOf {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): std::multiset looks for this name.

    bool operator()(const Edge& edge, glm::dvec2 point) const {
        return side_of(edge.west, edge.east, point) > 0;
    }
    bool operator()(glm::dvec2 point, const Edge& edge) const {
        return side_of(edge.west, edge.east, point) < 0;
    }
    bool operator()(const Edge& a, const Edge& b) const {
        if (a.west == b.west) {
            return (*this)(a, b.east);
        }
        return comes_before(a.west, b.west) ? (*this)(a, b.west) : (*this)(a.west, b);
    }
};

bool cross_each_other(const Edge& a, const Edge& b) {
    const auto parts = [](const Edge& line, const Edge& ends) {
        return side_of(line.west, line.east, ends.west) * side_of(line.west, line.east, ends.east) < 0;
    };
    return parts(a, b) && parts(b, a);
}

/// Triangulates regions as the sweep line adds points to them.
class RegionFiller {
public:
    RegionFiller(const Ring& points, std::vector<Index>& triangles)
        : points_(points), triangles_(triangles) {}

    /// Adds a point on one of the region's two edges.
    void extend(Region& region, Index point, Side side) {
        if (!region.north.points.empty()) {
            if (side == Side::south) {
                std::swap(region.south, region.north);
            }
            close(std::exchange(region.north, {}), point);
        }
        extend(region.south, point, side);
    }

    void close(const Region& region, Index point) {
        close(region.south, point);
        close(region.north, point);
    }

    /// Splits a region at a point inside it. `region` keeps the southern half, and the northern half is
    /// returned.
    Region split(Region& region, Index point) {
        Chain north = std::exchange(region.north, {});
        if (north.points.empty()) {
            north.points = {region.south.points.back()};
            if (region.south.side == Side::south) {
                std::swap(region.south, north);
            }
        }
        extend(region.south, point, Side::north);
        extend(north, point, Side::south);
        return {std::move(north), {}};
    }

private:
    void extend(Chain& chain, Index point, Side side) {
        std::vector<Index>& stack = chain.points;
        if (side != chain.side) {
            close(chain, point);
            stack = {stack.back()};
        }
        const int convex = side == Side::south ? 1 : -1;
        for (; stack.size() > 1 && turn(stack[stack.size() - 2], stack.back(), point) == convex;
             stack.pop_back()) {
            add(stack[stack.size() - 2], stack.back(), point);
        }
        stack.push_back(point);
        chain.side = side;
    }

    void close(const Chain& chain, Index point) {
        for (std::size_t i = 1; i < chain.points.size(); ++i) {
            add(chain.points[i - 1], chain.points[i], point);
        }
    }

    [[nodiscard]] int turn(Index a, Index b, Index c) const {
        return side_of(points_[a], points_[b], points_[c]);
    }

    void add(Index a, Index b, Index c) {
        const bool is_clockwise = turn(a, b, c) < 0;
        triangles_.insert(triangles_.end(), {a, is_clockwise ? c : b, is_clockwise ? b : c});
    }

    const Ring& points_;
    std::vector<Index>& triangles_;
};

class Sweep {
public:
    explicit Sweep(const Polygon& polygon) : is_reached_(polygon.size()) {
        for (std::size_t ring = 0; ring < polygon.size(); ++ring) {
            const std::size_t count = polygon[ring].size();
            for (std::size_t i = 0; i < count; ++i) {
                points_.push_back(polygon[ring][i]);
                corners_.push_back(
                    {ring, {polygon[ring][(i + count - 1) % count], polygon[ring][(i + 1) % count]}});
            }
        }
    }

    std::optional<SweptPolygon> run() {
        std::vector<Index> order(points_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, comes_before, [&](Index i) { return points_[i]; });
        for (auto first = order.begin(); first != order.end();) {
            const auto last =
                std::find_if(first, order.end(), [&](Index i) { return points_[i] != points_[*first]; });
            if (!pass({first, last})) {
                return std::nullopt;
            }
            first = last;
        }
        return edges_.empty() ? std::optional(std::move(result_)) : std::nullopt;
    }

private:
    using Edges = std::multiset<Edge, SouthOf>;

    struct Corner {
        std::size_t ring;
        std::array<glm::dvec2, 2> neighbours;
    };

    /// Moves the sweep line past corners that share one position. Returns false on finding a crossing.
    bool pass(std::span<const Index> corners) {
        const Index point = corners.front();
        const glm::dvec2 place = points_[point];
        const auto [first, north] = edges_.equal_range(place);
        const auto south = first == edges_.begin() ? edges_.end() : std::prev(first);
        Region* const below = south != edges_.end() && south->above ? &*south->above : nullptr;
        const std::vector<Edge> starting = edges_leaving(corners, first, north);
        const std::size_t ending = std::distance(first, north);
        if ((ending + starting.size()) % 2 != 0 || ending + starting.size() == 0) {
            return false;  // Rounding has put the edges out of order.
        }
        const std::size_t ring = corners_[point].ring;
        const bool is_misplaced = !is_reached_[ring] && (below != nullptr) != (ring > 0);
        is_reached_[ring] = true;
        result_.is_simple = result_.is_simple && ending + starting.size() == 2 && !is_misplaced;

        std::optional<Region> above = end_regions(point, below, first, north);
        edges_.erase(first, north);
        if (starting.empty() && below != nullptr && above) {
            below->north = std::move(above->south);
        }
        bool is_inside = below != nullptr;
        for (const Edge& edge : starting) {
            is_inside = !is_inside;
            const auto added = edges_.insert(north, edge);
            if (&edge == &starting.back()) {
                added->above = std::exchange(above, std::nullopt);
            }
            if (is_inside && !added->above) {
                added->above = Region{{{point}}, {}};
            }
        }
        return (south == edges_.end() || is_clear_of_next(south)) &&
               (north == edges_.end() || north == edges_.begin() || is_clear_of_next(std::prev(north)));
    }

    /// Returns the edges that continue east from a position, from south to north. An edge that only passes
    /// through it is restarted there.
    [[nodiscard]] std::vector<Edge> edges_leaving(std::span<const Index> corners, Edges::iterator first,
                                                  Edges::iterator last) const {
        const glm::dvec2 place = points_[corners.front()];
        std::vector<glm::dvec2> ends;
        for (const Index corner : corners) {
            ends.insert(ends.end(), corners_[corner].neighbours.begin(), corners_[corner].neighbours.end());
        }
        std::transform(first, last, std::back_inserter(ends), [](const Edge& edge) { return edge.east; });
        std::erase_if(ends, [&](glm::dvec2 end) { return !comes_before(place, end); });
        std::ranges::stable_sort(ends, [&](glm::dvec2 a, glm::dvec2 b) { return side_of(place, a, b) > 0; });
        std::vector<Edge> edges(ends.size());
        std::ranges::transform(ends, edges.begin(), [&](glm::dvec2 end) { return Edge{place, end}; });
        return edges;
    }

    /// Adds the point to the regions that it touches. Returns the region that continues north of it, if there
    /// is one.
    std::optional<Region> end_regions(Index point, Region* below, Edges::iterator first,
                                      Edges::iterator last) {
        RegionFiller filler(points_, result_.triangles);
        if (first == last) {
            return below == nullptr ? std::nullopt : std::optional(filler.split(*below, point));
        }
        if (below != nullptr) {
            filler.extend(*below, point, Side::north);
        }
        for (; std::next(first) != last; ++first) {
            if (const std::optional<Region>& between = first->above) {
                filler.close(*between, point);
            }
        }
        std::optional<Region> above = std::exchange(first->above, std::nullopt);
        if (above) {
            filler.extend(*above, point, Side::south);
        }
        return above;
    }

    [[nodiscard]] bool is_clear_of_next(Edges::iterator edge) const {
        return std::next(edge) == edges_.end() || !cross_each_other(*edge, *std::next(edge));
    }

    Ring points_;
    std::vector<Corner> corners_;
    std::vector<bool> is_reached_;  ///< For each ring, whether the sweep line has reached it.
    Edges edges_;
    SweptPolygon result_;
};

}  // namespace

std::optional<SweptPolygon> sweep(const Polygon& polygon) {
    return Sweep(polygon).run();
}

}  // namespace sunfield
