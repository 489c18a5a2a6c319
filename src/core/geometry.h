#pragma once

#include <glm/common.hpp>
#include <glm/ext/vector_double1.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

#include <array>
#include <limits>
#include <vector>

namespace sunfield {

/// An axis-aligned box, empty until something is added.
template <class Point>
struct Box {
    Point min{std::numeric_limits<double>::infinity()};
    Point max{-std::numeric_limits<double>::infinity()};

    void add(Point point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] bool empty() const { return glm::any(glm::greaterThan(min, max)); }
    [[nodiscard]] Point centre() const { return (min + max) / 2.0; }
    [[nodiscard]] Point size() const { return max - min; }
    [[nodiscard]] Box grown(double margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] Box overlap(const Box& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    [[nodiscard]] double distance(Point point) const {
        return glm::distance(point, glm::clamp(point, min, max));
    }
};
using Box2 = Box<glm::dvec2>;
using Box3 = Box<glm::dvec3>;

/// Returns the corners of a box. Bits 0, 1 and 2 of a corner's index choose the high side in x, y and z.
[[nodiscard]] std::array<glm::dvec3, 8> corners(const Box3& box);

[[nodiscard]] inline Box2 plan(const Box3& box) {
    return {glm::dvec2(box.min), glm::dvec2(box.max)};
}

/// A closed loop of points, in which the last point does not repeat the first.
using Ring = std::vector<glm::dvec2>;

/// An outer ring followed by its holes. In a repaired polygon, the inside lies to the left of every edge.
using Polygon = std::vector<Ring>;

using Footprint = std::vector<Polygon>;

/// Returns the corners of a box as an anticlockwise ring.
[[nodiscard]] inline Ring ring_around(const Box2& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

/// Calls `visit` on every point of a footprint, const or not.
template <class Polygons, class Visit>
void for_each_point(Polygons& footprint, Visit visit) {
    for (auto& polygon : footprint) {
        for (auto& ring : polygon) {
            for (auto& point : ring) {
                visit(point);
            }
        }
    }
}

[[nodiscard]] inline double cross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

[[nodiscard]] inline double distance_to_segment(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 along = to - from;
    const double share = glm::dot(point - from, along) / glm::max(glm::dot(along, along), 1e-12);
    return glm::distance(point, from + glm::clamp(share, 0.0, 1.0) * along);
}

/// Returns the area of a ring, which is positive if it runs anticlockwise and negative otherwise.
[[nodiscard]] double signed_area(const Ring& ring);

/// Returns the area of a footprint, less its holes. The rings must be wound as in a repaired footprint.
[[nodiscard]] double area(const Footprint& footprint);

/// Returns the centroid of a footprint, which must be wound as a repaired one is and must not be empty.
[[nodiscard]] glm::dvec2 centroid(const Footprint& footprint);

/// Returns the bounding box of a footprint, which is empty if the footprint is.
[[nodiscard]] Box2 bounds(const Footprint& footprint);
[[nodiscard]] std::size_t point_count(const Footprint& footprint);
[[nodiscard]] bool contains(const Footprint& footprint, glm::dvec2 point);

/// Returns the x of each place where the polygon's rings cross a line from west to east, in rising order.
[[nodiscard]] std::vector<double> crossings_at(const Polygon& polygon, double y);

/// Returns a point well inside a footprint, unlike the centroid, which may lie outside. The footprint must
/// not be empty.
[[nodiscard]] glm::dvec2 interior_point(const Footprint& footprint);

/// Tells whether a ring turns the same way at every corner, and goes around only once.
[[nodiscard]] bool is_convex(const Ring& ring);

/// Returns the unit vector at an azimuth (clockwise from north) and an altitude.
[[nodiscard]] glm::dvec3 direction_at(double azimuth_deg, double altitude_deg);

/// Returns the azimuth of a direction in degrees clockwise from north, from -180 to 180.
[[nodiscard]] double azimuth_of(glm::dvec2 direction);

/// Returns the altitude of a unit vector, in degrees above the horizon.
[[nodiscard]] double altitude_of(glm::dvec3 direction);

/// Latitude and longitude on WGS 84, in degrees.
struct LatLon {
    double lat = 0;
    double lon = 0;
};

}  // namespace sunfield
