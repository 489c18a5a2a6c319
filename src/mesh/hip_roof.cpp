// The ridges of a hip roof are the polygon's medial axis, which is part of the Voronoi diagram of its edges.
#include "mesh/hip_roof.h"

#include <boost/polygon/point_data.hpp>
#include <boost/polygon/segment_data.hpp>
#include <boost/polygon/voronoi.hpp>

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

namespace bp = boost::polygon;
using Diagram = bp::voronoi_diagram<double>;

constexpr std::size_t most_edges = 600;

/// Boost's Voronoi diagram needs integer coordinates, so points are rounded to this many steps per metre.
constexpr double steps_per_m = 8192;

struct Edge {
    glm::dvec2 before;
    glm::dvec2 from;
    glm::dvec2 to;
    glm::dvec2 after;
};

double distance_to(const Edge& edge, glm::dvec2 point) {
    return distance_to_segment(point, edge.from, edge.to);
}

/// Tells whether the edges keep clear of each other. A valid polygon's edges do not cross, but rounding could
/// make those that nearly touch do so.
bool are_clear(const std::vector<Edge>& edges) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = 0; j < edges.size(); ++j) {
            const bool is_its_own = i == j || (edges[j].to == edges[i].from && edges[j].after == edges[i].to);
            if (!is_its_own && !(distance_to(edges[j], edges[i].from) > 4 / steps_per_m)) {
                return false;
            }
        }
    }
    return true;
}

/// Returns the corners of a Voronoi cell, anticlockwise.
Ring corners_of(const Diagram::cell_type& cell, glm::dvec2 origin) {
    Ring corners;
    const Diagram::edge_type* side = cell.incident_edge();
    while (side != nullptr) {
        if (const Diagram::vertex_type* corner = side->vertex0()) {
            corners.push_back(origin + glm::dvec2(corner->x(), corner->y()) / steps_per_m);
        }
        side = side->next() == cell.incident_edge() ? nullptr : side->next();
    }
    return corners;
}

constexpr double on_edge_m = 2 / steps_per_m;

Face slope_above(const Edge& edge, Ring corners) {
    const glm::dvec2 along = glm::normalize(edge.to - edge.from);
    std::erase_if(corners, [&](glm::dvec2 corner) { return cross(along, corner - edge.from) < on_edge_m; });
    std::ranges::sort(corners, std::greater(), [&](glm::dvec2 corner) { return glm::dot(corner, along); });
    Face face{{{edge.from, 0}, {edge.to, 0}}};
    for (const glm::dvec2 corner : corners) {
        face[0].emplace_back(corner, cross(along, corner - edge.from));
    }
    return face;
}

/// Adds a fan of triangles to approximate the cone that the roof forms around a reflex corner. Does nothing
/// at a convex corner.
void add_valley(glm::dvec2 before, glm::dvec2 apex, glm::dvec2 after, Ring corners,
                std::vector<Face>& faces) {
    if (cross(apex - before, after - apex) >= 0) {
        return;
    }
    std::erase_if(corners, [&](glm::dvec2 corner) { return glm::distance(corner, apex) < on_edge_m; });
    const glm::dvec2 inward = glm::normalize(apex - before) + glm::normalize(apex - after);
    std::ranges::sort(corners, {}, [&](glm::dvec2 corner) {
        return std::atan2(cross(inward, corner - apex), glm::dot(inward, corner - apex));
    });
    for (std::size_t i = 1; i < corners.size(); ++i) {
        faces.push_back({{{apex, 0},
                          {corners[i - 1], glm::distance(corners[i - 1], apex)},
                          {corners[i], glm::distance(corners[i], apex)}}});
    }
}

}  // namespace

std::vector<Face> hip_faces(const Polygon& polygon) {
    const glm::dvec2 origin = polygon[0][0];
    std::vector<Edge> edges;
    std::vector<bp::segment_data<int>> segments;
    for (const Ring& ring : polygon) {
        const auto at = [&](std::size_t i) { return ring[i % ring.size()]; };
        const auto whole = [&](std::size_t i) {
            const glm::ivec2 steps = glm::round((at(i) - origin) * steps_per_m);
            return bp::point_data<int>(steps.x, steps.y);
        };
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.push_back({at(i + ring.size() - 1), at(i), at(i + 1), at(i + 2)});
            segments.emplace_back(whole(i), whole(i + 1));
        }
    }
    if (edges.size() > most_edges || !are_clear(edges)) {
        return {};
    }
    Diagram diagram;
    bp::construct_voronoi(segments.begin(), segments.end(), &diagram);

    std::vector<Face> faces;
    for (const Diagram::cell_type& cell : diagram.cells()) {
        const Edge& edge = edges[cell.source_index()];
        if (cell.contains_segment()) {
            faces.push_back(slope_above(edge, corners_of(cell, origin)));
        } else if (cell.source_category() == bp::SOURCE_CATEGORY_SEGMENT_START_POINT) {
            add_valley(edge.before, edge.from, edge.to, corners_of(cell, origin), faces);
        } else {
            add_valley(edge.from, edge.to, edge.after, corners_of(cell, origin), faces);
        }
    }
    double covered_m2 = 0;
    for (const Face& face : faces) {
        covered_m2 += std::abs(area_vector(face).z) / 2;
    }
    return std::abs(covered_m2 / area({polygon}) - 1) < 1e-4 ? faces : std::vector<Face>();
}

}  // namespace sunfield
