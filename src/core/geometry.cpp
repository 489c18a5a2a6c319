#include "core/geometry.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace sunfield {
namespace {

template <class Visit>
void for_each_edge(std::span<const Polygon> footprint, Visit visit) {
    for (const Polygon& polygon : footprint) {
        for (const Ring& ring : polygon) {
            for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
                visit(ring[before], ring[i]);
            }
        }
    }
}

/// Calls `visit` with the x of each place where the outline crosses a west-east line.
template <class Visit>
void for_each_crossing(std::span<const Polygon> footprint, double y, Visit visit) {
    for_each_edge(footprint, [&](glm::dvec2 a, glm::dvec2 b) {
        if ((a.y > y) != (b.y > y)) {
            visit(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
        }
    });
}

}  // namespace

std::array<glm::dvec3, 8> corners(const Box3& box) {
    std::array<glm::dvec3, 8> result{};
    for (unsigned i = 0; i < 8; ++i) {
        result[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1U, i & 2U, i & 4U));
    }
    return result;
}

double signed_area(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return twice / 2;
}

double area(const Footprint& footprint) {
    double sum = 0;
    for (const Polygon& polygon : footprint) {
        for (const Ring& ring : polygon) {
            sum += signed_area(ring);
        }
    }
    return sum;
}

glm::dvec2 centroid(const Footprint& footprint) {
    const glm::dvec2 anchor = footprint.front().front().front();
    glm::dvec2 moment(0);
    for_each_edge(footprint, [&](glm::dvec2 a, glm::dvec2 b) {
        moment += (a + b - 2.0 * anchor) * cross(a - anchor, b - anchor);
    });
    return anchor + moment / (6 * area(footprint));
}

Box2 bounds(const Footprint& footprint) {
    Box2 box;
    for_each_point(footprint, [&](glm::dvec2 point) { box.add(point); });
    return box;
}

std::size_t point_count(const Footprint& footprint) {
    std::size_t count = 0;
    for_each_point(footprint, [&](glm::dvec2) { ++count; });
    return count;
}

bool contains(const Footprint& footprint, glm::dvec2 point) {
    bool inside = false;
    for_each_crossing(footprint, point.y, [&](double x) { inside = inside != (x > point.x); });
    return inside;
}

std::vector<double> crossings_at(const Polygon& polygon, double y) {
    std::vector<double> crossings;
    for_each_crossing({&polygon, 1}, y, [&](double x) { crossings.push_back(x); });
    std::ranges::sort(crossings);
    return crossings;
}

glm::dvec2 interior_point(const Footprint& footprint) {
    const Box2 box = bounds({{footprint.front().front()}});
    // The scan line runs just off the middle, because symmetric plans have corners and edges there.
    const double y = glm::mix(box.min.y, box.max.y, 0.4937);
    std::vector<double> crossings;
    for_each_crossing(footprint, y, [&](double x) { crossings.push_back(x); });
    std::ranges::sort(crossings);
    glm::dvec2 best = box.centre();
    double widest = 0;
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
        if (crossings[i] - crossings[i - 1] > widest) {
            widest = crossings[i] - crossings[i - 1];
            best = {crossings[i - 1] + widest / 2, y};
        }
    }
    return best;
}

bool is_convex(const Ring& ring) {
    const std::size_t n = ring.size();
    std::size_t left_turns = 0;
    std::size_t right_turns = 0;
    int reversals = 0;  // A star also turns one way, but heads up and down more than once.
    for (std::size_t i = 0; i < n; ++i) {
        const glm::dvec2 in = ring[i] - ring[(i + n - 1) % n];
        const glm::dvec2 out = ring[(i + 1) % n] - ring[i];
        left_turns += cross(in, out) > 0 ? 1 : 0;
        right_turns += cross(in, out) < 0 ? 1 : 0;
        reversals += (in.y > 0) != (out.y > 0) ? 1 : 0;
    }
    return (left_turns == n || right_turns == n) && reversals == 2;
}

glm::dvec3 direction_at(double azimuth_deg, double altitude_deg) {
    const double azimuth = glm::radians(azimuth_deg);
    const double altitude = glm::radians(altitude_deg);
    return {std::sin(azimuth) * std::cos(altitude), std::cos(azimuth) * std::cos(altitude),
            std::sin(altitude)};
}

double azimuth_of(glm::dvec2 direction) {
    return glm::degrees(std::atan2(direction.x, direction.y));
}

double altitude_of(glm::dvec3 direction) {
    return glm::degrees(std::asin(std::clamp(direction.z, -1.0, 1.0)));
}

}  // namespace sunfield
